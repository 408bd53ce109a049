"""What a setting is when it is not given, by recipe. docs/tuned.rst has the evidence."""

from typing import Any

# The thesis's recipes allow none of these.
NO_PARTS: dict[str, Any] = {
    "batch": 1,
    "crf": False,
    "spelling": False,
    "summary": False,
    "label_parts": False,
    "dropout": 0.0,
    "word_dropout": 0.0,
    "spelling_dropout": 0.0,
    "swap_rate": 0.0,
    "averaging": 0.0,
    "intent_weight": 0.0,
}
_THESIS = NO_PARTS | {
    "model": "cwrnn",
    "window": 7,
    "embedding": 50,
    "hidden": 200,
    "lr": 0.4,
    "epochs": 100,
}
_SLIDES = NO_PARTS | {
    "model": "bi-gru",
    "window": 3,
    "embedding": 48,
    "hidden": 72,
    "lr": 0.005,
    "epochs": 12,
    "batch": 16,
    "dropout": 0.3,
    "word_dropout": 0.25,
}
_TUNED = {
    "model": "bi-gru",
    "window": 1,
    "embedding": 96,
    "hidden": 152,
    "lr": 0.004,
    "epochs": 16,
    "batch": 16,
    "crf": True,
    "spelling": True,
    "summary": True,
    "label_parts": True,
    "dropout": 0.35,
    "word_dropout": 0.25,
    "spelling_dropout": 0.15,
    "swap_rate": 0.4,
    "averaging": 0.7,
    "intent_weight": 0.2,
}
# A tuned model that reads forwards only needs a window to see ahead.
ONE_WAY = {"window": 7}
# Where a recipe's own settings do not train a model, by (recipe, model). At the usual rate the
# filter blows up, and the literal recipe's wide weights saturate whatever has many inputs.
EXCEPTIONS: dict[tuple[str, str], dict[str, Any]] = {
    ("thesis", "conv-cwrnn"): {"lr": 0.1},
    ("literal", "conv-cwrnn"): {"lr": 0.1, "window": 3},
    ("literal", "deep-cwrnn"): {"lr": 0.1, "window": 5},
}
DEFAULTS = {"tuned": _TUNED, "slides": _SLIDES, "thesis": _THESIS, "literal": _THESIS}
