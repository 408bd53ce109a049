"""Choosing each sentence's intent, by the network's scores and the keywords' together."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus.vocabulary import Vocabulary
from theano_cwrnn.inference.encoding import Encoded


class Intents(NamedTuple):
    """An entry for each sentence that has words."""

    ids: NDArray[np.int64]
    probabilities: NDArray[np.float64]


def choose_intents(
    scores: NDArray[np.float32], sentences: Encoded, vocabulary: Vocabulary
) -> Intents:
    """The best by the softmax of ``scores + weight * likeness``."""
    summed = scores.astype(np.float64)
    if keywords := vocabulary.keywords:
        bags = vocabulary.bags(
            sentences.columns["features"], sentences.lengths[sentences.lengths > 0]
        )
        summed += keywords.weight * keywords.likeness(*bags, len(scores))
    odds = np.exp(summed - summed.max(axis=1, keepdims=True))
    return Intents(summed.argmax(axis=1), 1 / odds.sum(axis=1))
