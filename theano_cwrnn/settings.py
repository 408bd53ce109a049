"""Everything that decides a run, as one frozen and validated value."""

import math
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from theano_cwrnn.errors import UserError
from theano_cwrnn.models import MODELS, Model
from theano_cwrnn.readings import ALTERNATIVES, RECIPES, Reading, reading_for

DROP_LAYERS = {
    "input": ("W", "b"),
    "recurrent": ("U",),
    "output": ("Wo", "bo"),
    "all": ("W", "b", "U", "Wo", "bo"),
}
MAX_MODULES = 30
_RANGES = {
    "window": (1, 99),
    "embedding": (1, 2048),
    "hidden": (1, 4096),
    "filter_width": (1, 99),
    "epochs": (1, 100_000),
    "patience": (1, 100_000),
    "seed": (0, 2**32 - 1),
}


@dataclass(frozen=True)
class Settings:
    """A model and how to train it. A setting that a model has no use for is ignored."""

    model: str = "cwrnn"
    recipe: str = "thesis"
    reading: str = "ours"
    window: int = 7
    embedding: int = 50
    hidden: int = 200
    periods: tuple[int, ...] = (1, 2, 4, 8)
    filter_width: int = 3
    drop_rate: float = 0.2
    drop_layers: str = "all"
    lr: float = 0.4
    epochs: int = 100
    patience: int = 20
    seed: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "periods", tuple(self.periods))
        self._check_choice("model", MODELS)
        self._check_choice("recipe", RECIPES)
        self._check_choice("reading", ALTERNATIVES)
        self._check_choice("drop_layers", DROP_LAYERS)
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            fits = type(value) is int and low <= value <= high
            self._check(name, fits, f"a whole number from {low} to {high:,}")
        for name in ("window", "filter_width"):
            self._check(name, getattr(self, name) % 2 == 1, "odd, so that it centres on a word")
        self._check("lr", _is_number(self.lr) and 0 < self.lr < math.inf, "a number above 0")
        rate = self.drop_rate
        self._check("drop_rate", _is_number(rate) and 0 <= rate < 1, "at least 0 and below 1")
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
