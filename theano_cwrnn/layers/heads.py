"""A head turns a row for each word into a loss, or into labels."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend import T, Variable, log_softmax
from theano_cwrnn.layers.layer import Task
from theano_cwrnn.layers.layout import Layout
from theano_cwrnn.layers.parameters import Arrays, Symbols


class Head(ABC):
    """Training minimises `losses`. Tagging goes through `scores`, `combine` and `decode`."""

    #: Whether its labels must be IOB2, with O as the first.
    needs_iob2: ClassVar[bool] = False
    #: Whether `decode` reads each word's scores alone, which is cheap enough to compile twice.
    decodes_each_word: ClassVar[bool] = False
    #: The longest sentence that it takes, if its cost grows faster than the words.
    most_words: ClassVar[int | None] = None

    def arrays(self, n_in: int, task: Task) -> Arrays:
        """Its parameters and constants, by the names that it finds in ``p``."""
        return {}

    @abstractmethod
    def losses(self, p: Symbols, x: Variable, labels: Variable, layout: Layout) -> Variable:
        """A sentence's loss, shared out among its words."""

    def scores(self, p: Symbols, x: Variable, layout: Layout) -> Variable:
        """What one network makes of each word, without the gold labels."""
        return x

    def combine(self, members: Sequence[NDArray[np.float32]]) -> NDArray[np.float32]:
        """An ensemble's `scores`, or a weight that `decode` reads, from those of its members."""
        return np.mean(members, axis=0)

    @abstractmethod
    def decode(self, p: Symbols, scores: Variable, layout: Layout) -> list[Variable]:
        """The best labels, and the probability of each."""


class Softmax(Head):
    """Labels each word by itself. Its loss is ``-log softmax(scores)[label]``: equation 4.2."""

    decodes_each_word = True

    def losses(self, p: Symbols, x: Variable, labels: Variable, layout: Layout) -> Variable:
        return -at_labels(log_softmax(x), labels)

    def decode(self, p: Symbols, scores: Variable, layout: Layout) -> list[Variable]:
        labels = T.argmax(scores, axis=1)
        return [labels, share_of(T.exp(log_softmax(scores)), labels)]


class JointHead(Head):
    """A head that scores a sentence's labels and its intent together.

    ``by_intent`` has the intents' scores, with a row for each word.
    """

    @abstractmethod
    def joint_losses(
        self,
        p: Symbols,
        x: Variable,
        by_intent: Variable,
        labels: Variable,
        intents: Variable,
        layout: Layout,
    ) -> Variable:
        """In place of `losses`. A sentence with no intent has -1."""

    @abstractmethod
    def joint_scores(
        self, p: Symbols, x: Variable, by_intent: Variable, layout: Layout
    ) -> list[Variable]:
        """In place of `scores`: those of the labels, and those of the intents."""


def one_hot(labels: Variable, size: Variable) -> Variable:
    """A row of flags for each label. A label of -1 sets none."""
    return T.eq(labels[..., None], T.arange(size, dtype=labels.dtype))


def share_of(weights: Variable, labels: Variable) -> Variable:
    """A label's share of its row. It has 64 bits, as calibration reads how far it is from 1."""
    others = (weights * (1 - one_hot(labels, weights.shape[1]))).sum(axis=1).astype("float64")
    own = at_labels(weights, labels).astype("float64")
    return own / (own + others)


def at_labels(values: Variable, labels: Variable) -> Variable:
    """One entry of each row. A label of -1 gives zero."""
    return (values * one_hot(labels, values.shape[1])).sum(axis=1)
