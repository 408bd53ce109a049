"""Sentences as the id arrays that a compiled graph reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus import Vocabulary

Item = TypeVar("Item")


@dataclass(frozen=True)
class Encoded:
    """Sentences end to end: ``columns`` have a row a word, ``spans`` a (start, end) a sentence."""

    columns: dict[str, NDArray[Any]]
    spans: NDArray[np.int64]

    def cut(self, values: Sequence[Item]) -> list[Sequence[Item]]:
        """Part a value for each word into sentences."""
        return [values[start:end] for start, end in self.spans.tolist()]


def encode(sentences: Sequence[Sequence[str]], vocabulary: Vocabulary) -> Encoded:
    """Number the words."""
    lengths = np.fromiter(map(len, sentences), np.int64, len(sentences))
    ends = np.cumsum(lengths)
    words = vocabulary.word_ids(chain.from_iterable(sentences))
    return Encoded({"words": words}, np.stack([ends - lengths, ends], axis=1))
