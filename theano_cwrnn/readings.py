"""The ways to read the thesis where it is unclear. docs/readings.rst has the reasons."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Reading:
    """One answer to each open question."""

    initial_scale: float = 0.2
    unit_embeddings: bool = True
    mean_loss: bool = True
    clock_origin: int = 0
    slow_feeds_fast: bool = True
    ticking: bool = True
    idle_modules_listen: bool = False
    window_after_convolution: bool = False


RECIPES = {
    "tuned": Reading(unit_embeddings=False),
    "slides": Reading(unit_embeddings=False),
    "thesis": Reading(),
    "literal": Reading(initial_scale=1.0, unit_embeddings=False),
}

# Where the `thesis` recipe departs from the thesis's text, and `literal` does not.
DEPARTURES = (
    "Weights start at 0.2 * U(-1, 1); Table 5.8 says U(-1, 1).",
    "Embeddings are rescaled to unit length after each update; the thesis does not say so.",
)

ALTERNATIVES: dict[str, dict[str, Any]] = {
    "ours": {},
    "wide-weights": {"initial_scale": 1.0},
    "free-embeddings": {"unit_embeddings": False},
    "summed-loss": {"mean_loss": False},
    "count-from-one": {"clock_origin": 1},
    "fast-feeds-slow": {"slow_feeds_fast": False},
    "no-clock": {"ticking": False},
    "idle-modules-listen": {"idle_modules_listen": True},
    "window-after-convolution": {"window_after_convolution": True},
}


def reading_for(recipe: str, alternative: str) -> Reading:
    """A recipe's reading, with one alternative applied."""
    return replace(RECIPES[recipe], **ALTERNATIVES[alternative])
