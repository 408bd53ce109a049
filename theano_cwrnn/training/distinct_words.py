"""Scoring that multiplies each distinct word by the input weights once."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend import Program
from theano_cwrnn.settings import Settings

WORDS_A_SPAN = 64  # a span's products stay in the cache


def reads_words_alone(settings: Settings) -> bool:
    """Whether a word's drives depend on its features and nothing else."""
    return settings.uses_adam and settings.window == 1 and not settings.row.convolutional


def table_name(number: int) -> str:
    """By which the second program knows an output of the first."""
    return f"drives{number}"


@dataclass(frozen=True)
class ByDistinctWords:
    """The two programs of `graphs.scoring_halves`, as one."""

    first: Program
    second: Program

    def __call__(
        self, spans: NDArray[np.int64], arrays: Mapping[str, NDArray[Any]]
    ) -> list[NDArray[Any]]:
        features, distinct = _distinct_rows(arrays["features"])
        cuts = [(i, i + WORDS_A_SPAN) for i in range(0, len(features), WORDS_A_SPAN)]
        tables = self.first(np.array(cuts, np.int64), {**arrays, "features": features})
        drives = {table_name(i): table for i, table in enumerate(tables)}
        return self.second(spans, {**arrays, **drives, "distinct": distinct})


def _distinct_rows(matrix: NDArray[np.int32]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The rows without repeats, and each row's place among them. np.unique would sort, slowly."""
    places = defaultdict[bytes, int](count().__next__)
    rows = matrix.view(f"V{matrix[0].nbytes}").ravel().tolist()
    picks = np.fromiter(map(places.__getitem__, rows), np.int32, len(rows))
    return np.frombuffer(bytearray().join(places), np.int32).reshape(len(places), -1), picks
