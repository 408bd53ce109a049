"""From a word's ids to its vector. Training moves only the rows of E that a batch has read."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend import T, Variable
from theano_cwrnn.layers.inputs import PADDING
from theano_cwrnn.layers.parameters import Arrays, Parameter, Symbols


class WordEmbedding:
    """A word is its row of E: (N,) ids give (N, d). Padding has a row like any word (§4.2.2)."""

    column: ClassVar = "words"
    learns_padding: ClassVar = True

    def vectors(self, E: Variable, ids: Variable) -> Variable:
        return E[ids]

    def by_rows(self, ids: Variable, gradients: Variable) -> tuple[Variable, Variable]:
        """The rows of E that `vectors` read, and the gradient of each, from the vectors'."""
        return ids, gradients


class SummedEmbedding(WordEmbedding):
    """A word is the sum of the rows of k features: (N, k) ids give (N, d).

    `PADDING` also stands for a feature that is unknown, so its row stays at zero.
    """

    column: ClassVar = "features"
    learns_padding: ClassVar = False

    def vectors(self, E: Variable, ids: Variable) -> Variable:
        stacked = E[ids.T.flatten()].reshape((ids.shape[1], -1))
        return stacked.sum(axis=0).reshape((ids.shape[0], E.shape[1]))

    def by_rows(self, ids: Variable, gradients: Variable) -> tuple[Variable, Variable]:
        rows = ids.T.flatten()
        words = T.arange(rows.shape[0]) % ids.shape[0]
        return rows, gradients[words] * T.neq(rows, PADDING)[:, None]


@dataclass(frozen=True)
class FrozenVectors:
    """What a pretrained ``table`` adds to a word's embedding::

        v = the sum of the rows of the word's pieces;    length * v / |v| Wv

    The pieces are the last ``columns`` of the features. Only Wv is learned.
    """

    table: NDArray[np.float32]
    columns: int
    length: float

    def arrays(self, width: int) -> Arrays:
        first = np.eye(self.table.shape[1], width, dtype=np.float32)
        return {
            "Wv": Parameter("weight", first.shape, first=first),
            "pieces": self.table,
            "length": np.array(self.length, np.float32),
        }

    def other_features(self, features: Variable) -> Variable:
        return features[:, : -self.columns]

    def vectors(self, p: Symbols, features: Variable) -> Variable:
        summed = SummedEmbedding().vectors(p["pieces"], features[:, -self.columns :])
        # The table has whole numbers, so a word with any piece is at least 1 long.
        squares = T.maximum(T.sqr(summed).sum(axis=1, keepdims=True), np.float32(1))
        return T.dot(summed * (p["length"] / T.sqrt(squares)), p["Wv"])
