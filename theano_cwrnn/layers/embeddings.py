"""From a word's ids to its vector. Training moves only the rows of E that a batch has read."""

from typing import ClassVar

from theano_cwrnn.backend import T, Variable
from theano_cwrnn.layers.inputs import PADDING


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
