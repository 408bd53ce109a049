"""A table of results, apart from where it is shown."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

NOTHING = "–"


@dataclass(frozen=True)
class Table:
    """The cells are text, ready to show."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()


def mean(values: Sequence[float]) -> float | None:
    """None, if there are no values."""
    return statistics.fmean(values) if values else None


def sd(values: Sequence[float]) -> float | None:
    """The sample standard deviation, which one value does not have."""
    return statistics.stdev(values) if len(values) > 1 else None


def number(value: float | None, form: str = ".2f") -> str:
    """A cell that may be empty."""
    return NOTHING if value is None else format(value, form)


def mean_and_sd(values: Sequence[float], form: str = ".2f") -> str:
    """Such as "94.10 ± 0.21"."""
    return number(mean(values), form) + (
        f" ± {number(sd(values), form)}" if len(values) > 1 else ""
    )
