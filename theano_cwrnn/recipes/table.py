"""Each recipe, as one value. docs/tuned.rst and docs/readings.rst have the evidence."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from theano_cwrnn.layers.parameters import Parameter
from theano_cwrnn.models.readings import ThesisReading
from theano_cwrnn.recipes.schedules import Constant, Planned, Schedule


def one_scale(parameter: Parameter, reading: ThesisReading) -> float:
    """Table 5.8 draws every weight from one range."""
    return 1.0 if parameter.kind == "filter" and reading.wide_filter else reading.initial_scale


def by_fan_in(parameter: Parameter, reading: ThesisReading) -> float:
    """Keeps each layer's variance."""
    return reading.initial_scale if parameter.kind == "embedding" else (3 / parameter.fan_in) ** 0.5


def glorot(parameter: Parameter, reading: ThesisReading) -> float:
    """Glorot and Bengio (2010): a compromise between the variances forwards and backwards."""
    fans = parameter.fan_in + parameter.shape[-1]
    return reading.initial_scale if parameter.kind == "embedding" else (6 / fans) ** 0.5


class Rate(NamedTuple):
    """The default learning rate, and what a search divides its draws from 0.1 to 1 by."""

    usual: float
    search_divisor: float


@dataclass(frozen=True)
class Recipe:
    """All that decides training, apart from the model and what the user gives."""

    #: Raise it whenever the same settings come to train differently: that retires cached trials.
    #: A test of each recipe's recorded losses insists.
    revision: int
    #: The model, optimiser, sizes, features and augmentation, where they are not the options' own.
    defaults: Mapping[str, Any]
    #: By the optimiser.
    rates: Mapping[str, Rate]
    #: A weight starts from U(-1, 1) times this.
    first_scale: Callable[[Parameter, ThesisReading], float]
    schedule: Schedule
    reading: ThesisReading
    #: Whether it keeps every training word, in lower case, rather than the corpus's vocabulary.
    own_vocabulary: bool
    #: If not, padding is a vector of zeros. With ``spelling`` it always is.
    learns_padding: bool
    #: That of a pretrained vector, beside the embedding that it is added to.
    pretrained_length: float = 1.0
    #: How much `Keywords` count in choosing an intent: without pretrained vectors, and with.
    keyword_weights: tuple[float, float] | None = None


_ADAPTIVE_RATES = {"dense-adam": Rate(0.001, 400), "adagrad": Rate(0.05, 8), "adadelta": Rate(1, 1)}
_THESIS = Recipe(
    revision=3,
    defaults={"model": "cwrnn"},
    rates={"sgd": Rate(0.4, 1), "adam": Rate(0.001, 400), **_ADAPTIVE_RATES},
    first_scale=one_scale,
    schedule=Constant(),
    reading=ThesisReading(),
    own_vocabulary=False,
    learns_padding=True,
)
_LITERAL = replace(
    _THESIS, revision=3, reading=ThesisReading(initial_scale=1.0, unit_embeddings=False)
)
_SLIDES = Recipe(
    revision=3,
    defaults={
        "model": "bi-gru",
        "window": 3,
        "embedding": 48,
        "hidden": 72,
        "merge": "join",
        "optimiser": "adam",
        "epochs": 12,
        "batch": 16,
        "dropout": 0.3,
        "word_dropout": 0.25,
    },
    rates={"sgd": Rate(0.05, 8), "adam": Rate(0.005, 100), **_ADAPTIVE_RATES},
    first_scale=by_fan_in,
    schedule=Planned(),
    reading=ThesisReading(unit_embeddings=False, mean_loss=False),
    own_vocabulary=True,
    learns_padding=False,
    pretrained_length=4.0,  # at 9 it acts as too high a rate, and costs F1 on a large corpus
)
_TUNED = replace(
    _SLIDES,
    revision=5,
    keyword_weights=(40.0, 20.0),
    rates={**_SLIDES.rates, "adam": Rate(0.004, 100)},
    schedule=Planned(warm_up=200),
    defaults={
        **_SLIDES.defaults,
        "window": 1,
        "embedding": 96,
        "hidden": 152,
        "epochs": 16,
        "crf": True,
        "spelling": True,
        "summary": True,
        "label_parts": True,
        "dropout": 0.35,
        "spelling_dropout": 0.15,
        "swap_rate": 0.4,
        "noise_rate": 0.15,
        "averaging": 0.7,
        "intent_weight": 0.2,
    },
)
# Each of Table 5.10's systems has its own paper's values as its defaults under this one.
_PAPER = Recipe(
    revision=1,
    defaults={"model": "attention", "optimiser": "dense-adam", "batch": 16, "patience": 10},
    rates={**_THESIS.rates, "sgd": Rate(0.05, 8)},
    first_scale=glorot,
    schedule=Constant(repeats=True),
    reading=ThesisReading(unit_embeddings=False, mean_loss=False),
    own_vocabulary=False,
    learns_padding=True,
)
RECIPES = {
    "tuned": _TUNED,
    "slides": _SLIDES,
    "thesis": _THESIS,
    "literal": _LITERAL,
    "paper": _PAPER,
}
