"""Everything that decides a run, as one frozen and validated value."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from theano_cwrnn.defaults import DEFAULTS, EXCEPTIONS, NO_PARTS, ONE_WAY
from theano_cwrnn.errors import UserError
from theano_cwrnn.models import MODELS, Model
from theano_cwrnn.readings import ALTERNATIVES, RECIPES, Reading, reading_for

DROP_LAYERS = {
    "input": ("W", "b"),
    "recurrent": ("U",),
    "output": ("Wo", "bo"),
    "all": ("W", "b", "U", "Wo", "bo"),
}
# Whose words set a dialog-aware model's bits. "question" adds each word of the latest prompt.
HISTORIES = ("user", "both", "question")
MAX_MODULES = 30
HIGHEST_ADAM_RATE = 0.05
_RANGES = {
    "window": (1, 99),
    "embedding": (1, 2048),
    "hidden": (1, 4096),
    "filter_width": (1, 99),
    "epochs": (1, 100_000),
    "patience": (1, 100_000),
    "seed": (0, 2**32 - 1),
    "ensemble": (1, 100),
    "batch": (1, 4096),
}

_BY_RECIPE: Any = None


@dataclass(frozen=True)
class Settings:
    """A model and how to train it. A setting that a model has no use for is ignored."""

    model: str = _BY_RECIPE
    recipe: str = "tuned"
    reading: str = "ours"
    window: int = _BY_RECIPE
    embedding: int = _BY_RECIPE
    hidden: int = _BY_RECIPE
    periods: tuple[int, ...] = (1, 2, 4, 8)
    filter_width: int = 3
    drop_rate: float = 0.2
    drop_layers: str = "all"
    lr: float = _BY_RECIPE
    epochs: int = _BY_RECIPE
    patience: int = 20
    seed: int = 1
    history: str = "user"
    ensemble: int = 1
    refit: bool = False
    batch: int = _BY_RECIPE
    crf: bool = _BY_RECIPE
    spelling: bool = _BY_RECIPE
    summary: bool = _BY_RECIPE
    label_parts: bool = _BY_RECIPE
    dropout: float = _BY_RECIPE
    word_dropout: float = _BY_RECIPE
    spelling_dropout: float = _BY_RECIPE
    swap_rate: float = _BY_RECIPE
    averaging: float = _BY_RECIPE
    intent_weight: float = _BY_RECIPE

    def __post_init__(self) -> None:
        self._check_choice("recipe", RECIPES)
        self._fill_in()
        self._check_choice("history", HISTORIES)
        self._check("periods", isinstance(self.periods, Iterable), "several, such as (1, 2, 4, 8)")
        object.__setattr__(self, "periods", tuple(self.periods))
        self._check_choice("model", MODELS)
        self._check_choice("reading", ALTERNATIVES)
        self._check_choice("drop_layers", DROP_LAYERS)
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            fits = type(value) is int and low <= value <= high
            self._check(name, fits, f"a whole number from {low} to {high:,}")
        for name in ("window", "filter_width"):
            self._check(name, getattr(self, name) % 2 == 1, "odd, so that it centres on a word")
        self._check("lr", _is_number(self.lr) and 0 < self.lr < math.inf, "a number above 0")
        rule = f"at most {HIGHEST_ADAM_RATE} for Adam. SGD is the recipe thesis"
        self._check("lr", self.lr <= HIGHEST_ADAM_RATE or not self.uses_adam, rule)
        for name in ("refit", *(name for name, value in NO_PARTS.items() if value is False)):
            self._check(name, type(getattr(self, name)) is bool, "True or False")
        for name in (
            "drop_rate",
            *(name for name, value in NO_PARTS.items() if type(value) is float),
        ):
            rate = getattr(self, name)
            self._check(name, _is_number(rate) and 0 <= rate < 1, "at least 0 and below 1")
        periods = list(self.periods)
        whole = all(type(period) is int and 1 <= period <= 2**30 for period in periods)
        fits = whole and periods == sorted(periods) and 1 <= len(periods) <= MAX_MODULES
        self._check("periods", fits, f"1 to {MAX_MODULES} rising whole numbers, such as 1,2,4,8")
        row, reading = self.row, self.read_as
        applies = row.convolutional or not reading.window_after_convolution
        applies &= row.cell == "elman" or not reading.idle_modules_listen
        self._check("reading", applies, f"one that applies to {self.model}")
        enough = self.hidden >= len(self.clock_periods)
        self._check("hidden", enough, "at least the number of modules")

    @property
    def uses_adam(self) -> bool:
        """Whether it trains in batches with Adam, or a sentence at a time as the thesis does."""
        return self.recipe in ("tuned", "slides")

    @property
    def row(self) -> Model:
        """The model's row in the table of models."""
        return MODELS[self.model]

    @property
    def read_as(self) -> Reading:
        """What the recipe and the reading come to."""
        return reading_for(self.recipe, self.reading)

    @property
    def clock_periods(self) -> tuple[int, ...]:
        """The periods in force: a vanilla model has one module."""
        return self.periods if self.row.clockwork else (1,)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as JSON would give them back."""
        return asdict(self) | {"periods": list(self.periods)}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Settings":
        """The inverse of `to_dict`. What is missing takes its default."""
        known = [field.name for field in fields(cls)]
        if unknown := sorted(set(values) - set(known)):
            raise UserError(f"There is no setting {unknown[0]}. There are: {', '.join(known)}.")
        return cls(**values)

    def _fill_in(self) -> None:
        defaults = DEFAULTS[self.recipe]
        row = MODELS.get(model := str(self.model or defaults["model"]).lower())
        defaults = defaults | EXCEPTIONS.get((self.recipe, model), {})
        if self.recipe == "tuned" and row and not row.bidirectional:
            defaults = defaults | ONE_WAY
        for name, value in defaults.items():
            if getattr(self, name) is _BY_RECIPE:
                object.__setattr__(self, name, value)
        for name, absent in {} if self.uses_adam else NO_PARTS.items():
            rule = f"{absent} in the thesis's recipes. Choose the recipe tuned"
            self._check(name, getattr(self, name) == absent, rule)

    def _check_choice(self, name: str, choices: Collection[str]) -> None:
        if isinstance(value := getattr(self, name), str):
            object.__setattr__(self, name, value.lower())
        self._check(name, getattr(self, name) in list(choices), f"one of {', '.join(choices)}")

    def _check(self, name: str, holds: bool, rule: str) -> None:
        if not holds:
            raise UserError(f"The setting {name} is {getattr(self, name)!r}, but must be {rule}.")


def doubling_periods(modules: int) -> tuple[int, ...]:
    """The thesis's periods, T_i = 2^(i - 1)."""
    if not 1 <= modules <= MAX_MODULES:
        raise UserError(f"The number of modules is {modules}, but must be 1 to {MAX_MODULES}.")
    return tuple(2**i for i in range(modules))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float)


THESIS = Settings(recipe="thesis")
