"""Clockwork RNNs for slot filling, as symbolic Theano graphs."""

from importlib import import_module
from typing import Any

__version__ = "0.5.0"

_HOMES = {
    "Tagger": "tagger",
    "Settings": "settings",
    "UserError": "errors",
    "load_corpus": "corpus",
}
__all__ = ["Settings", "Tagger", "UserError", "load_corpus"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that reading a corpus or asking for help waits for no compiler."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
