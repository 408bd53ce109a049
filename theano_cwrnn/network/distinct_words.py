"""Scoring that multiplies each distinct word by the input weights once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend.graph import Program

WORDS_A_SPAN = 64  # a span's products stay in the cache


@dataclass(frozen=True)
class ByDistinctWords:
    """The two programs of `graphs.scoring_halves`, as one."""

    first: Program
    second: Program
    tables: Sequence[str]

    def __call__(
        self, spans: NDArray[np.int64], arrays: Mapping[str, NDArray[Any]]
    ) -> list[NDArray[Any]]:
        features, distinct = _distinct_rows(arrays["features"])
        cuts = [(i, i + WORDS_A_SPAN) for i in range(0, len(features), WORDS_A_SPAN)]
        tables = self.first(np.array(cuts, np.int64), {**arrays, "features": features})
        named = dict(zip(self.tables, tables, strict=True))
        return self.second(spans, {**arrays, **named, "distinct": distinct})


def _distinct_rows(matrix: NDArray[np.int32]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The rows without repeats, and each row's place among them. np.unique would sort, slowly."""
    places = defaultdict[bytes, int](count().__next__)
    rows = matrix.view(f"V{matrix[0].nbytes}").ravel().tolist()
    picks = np.fromiter(map(places.__getitem__, rows), np.int32, len(rows))
    return np.frombuffer(bytearray().join(places), np.int32).reshape(len(places), -1), picks
