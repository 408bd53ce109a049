"""Sentences as the id arrays that a compiled graph reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus import Vocabulary

Item = TypeVar("Item")

# Enough sentences to share each load of a weight, and few enough words to stay in the cache.
MOST_ABREAST, MOST_WORDS = 8, 4096


@dataclass(frozen=True)
class Encoded:
    """Sentences end to end: ``columns`` have a row a word, ``spans`` a (start, end) a sentence."""

    columns: dict[str, NDArray[Any]]
    spans: NDArray[np.int64]

    @cached_property
    def abreast(self) -> tuple["Encoded", NDArray[np.int64]]:
        """Sentences of one length interleaved, a group a span; and where each word came from."""
        starts, lengths = self.spans[:, 0], self.spans[:, 1] - self.spans[:, 0]
        groups = []
        for length in np.unique(lengths[lengths > 0]):
            places = np.arange(length)[:, None] + starts[lengths == length]
            size = np.clip(MOST_WORDS // length, 1, MOST_ABREAST)
            groups += [places[:, i : i + size] for i in range(0, places.shape[1], size)]
        sizes = np.array([group.size for group in groups], np.int64)
        origins = np.concatenate([np.empty(0, np.int64), *(group.ravel() for group in groups)])
        columns = {name: column[origins] for name, column in self.columns.items()}
        columns["abreast"] = np.repeat(np.array([g.shape[1] for g in groups], np.int64), sizes)
        return Encoded(columns, spans_of(sizes)), origins

    def cut(self, values: Sequence[Item]) -> list[Sequence[Item]]:
        """Part a value for each word into sentences."""
        return [values[start:end] for start, end in self.spans.tolist()]


def encode(sentences: Sequence[Sequence[str]], vocabulary: Vocabulary) -> Encoded:
    """Number the words."""
    lengths = np.fromiter(map(len, sentences), np.int64, len(sentences))
    words = vocabulary.word_ids(chain.from_iterable(sentences))
    return Encoded({"words": words}, spans_of(lengths))


def spans_of(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """The (start, end) of each of some sentences that lie end to end."""
    ends = np.cumsum(lengths)
    return np.stack([ends - lengths, ends], axis=1)
