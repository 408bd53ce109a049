"""How far one model's score moves: with the sentences, with the seed, and by selection."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import stats

# Correct, predicted and gold chunks, with shape (runs, sentences, 3).
Chunks: TypeAlias = NDArray[np.integer[Any]]

ALPHA = 0.05
RESAMPLES = 2000


def f1(totals: NDArray[Any]) -> NDArray[np.float64]:
    """In percent, from a last axis of correct, predicted and gold chunks."""
    correct, predicted, gold = np.moveaxis(totals, -1, 0)
    return np.asarray(200 * correct / np.maximum(predicted + gold, 1))


def sentence_interval(chunks: Chunks) -> tuple[float, float]:
    """A bootstrap interval for the runs' mean F1 on another such sample of sentences."""
    sentences, counts = chunks.shape[1], chunks.astype(float)

    def mean_f1(drawn: NDArray[np.intp]) -> float:
        return float(f1(np.bincount(drawn, minlength=sentences) @ counts).mean())

    low, high = stats.bootstrap(
        [np.arange(sentences)],
        mean_f1,
        n_resamples=RESAMPLES,
        confidence_level=1 - ALPHA,
        method="percentile",
        vectorized=False,
        random_state=np.random.default_rng(0),
    ).confidence_interval
    return float(low), float(high)


def seed_margin(scores: Sequence[float]) -> float:
    """How far from these runs' mean one more run may fall: half a prediction interval."""
    runs = len(scores)
    spread = np.std(scores, ddof=1) * np.sqrt(1 + 1 / runs)
    return float(stats.t.isf(ALPHA / 2, runs - 1) * spread)


def expected_best(scores: Sequence[float], trials: int) -> float:
    """The mean of the best of ``trials`` draws from the scores. It cannot exceed their best."""
    chance_none_is_better = np.linspace(0, 1, len(scores) + 1) ** trials
    return float(np.diff(chance_none_is_better) @ np.sort(scores))


def extrapolated_best(scores: Sequence[float], trials: int) -> float:
    """`expected_best` for more trials than were run, if good scores have a normal tail."""
    median = np.median(scores)
    # Only the better half sets the spread: a failed trial does not make a great one likelier.
    spread = np.sqrt(2 * np.mean(np.maximum(np.subtract(scores, median), 0) ** 2))
    return float(median + spread * stats.norm.ppf((trials - 0.375) / (trials + 0.25)))  # Blom
