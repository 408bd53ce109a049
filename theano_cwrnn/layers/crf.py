"""A linear-chain conditional random field (Lafferty et al., 2001) over IOB2 labels.

Its algorithms are all one recurrence, which hands a message from word to word.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from theano_cwrnn.backend import T, Variable, log_softmax
from theano_cwrnn.layers.heads import Head, at_labels, share_of
from theano_cwrnn.layers.layer import Task
from theano_cwrnn.layers.layout import Layout
from theano_cwrnn.layers.parameters import Arrays, Parameter, Symbols
from theano_cwrnn.layers.recurrence import Recurrence, recur

# No label is quite impossible, so some well-formed path always has a weight that float32 holds.
FLOOR = np.float32(1e-12)


@dataclass(frozen=True)
class Messages(Recurrence):
    """belief_t = message_t * evidence_t, and message_t+1 = send(belief_t, M)."""

    send: Callable[[Variable, Variable], Variable]

    def connections(self, p: Symbols) -> Symbols:
        return {"M": p["M"]}

    def first_state(self, p: Symbols) -> list[Variable]:
        return [T.zeros_like(p["first"]), p["first"]]

    def step(self, p: Symbols, t: Variable, *now: Variable) -> list[Variable]:
        evidence, _, message = now
        belief = message * evidence
        return [belief, self.send(belief, p["M"])]


def _normalised(belief: Variable) -> Variable:
    return belief / belief.sum(axis=-1, keepdims=True)


ALL_PATHS = Messages(lambda belief, M: T.dot(_normalised(belief), M))
BEST_PATH = Messages(lambda belief, M: (_normalised(belief)[..., None] * M).max(axis=-2))
RETRACE = Messages(lambda belief, M: M[T.argmax(belief, axis=-1)])


class CRF(Head):
    """The head that scores neighbouring labels too::

        P(y) is proportional to exp(sum over t of scores[t, y_t] + transitions[y_t-1, y_t])

    A sentence opens after an O, and I-slot may follow only B-slot or I-slot.
    """

    needs_iob2 = True

    def arrays(self, n_in: int, task: Task) -> Arrays:
        slots, size = np.array([label[1:] for label in task.labels]), len(task.labels)
        continues = np.array([label[0] == "I" for label in task.labels])
        outside = np.arange(size)[:, None] == 0
        allowed = ~continues | ((slots[:, None] == slots) & ~outside)
        return {"transitions": Parameter("bias", (size, size), allowed), "allowed": allowed}

    def losses(self, p: Symbols, x: Variable, labels: Variable, layout: Layout) -> Variable:
        logs, (forwards, _) = log_softmax(x), directions(p)
        beliefs = recur(ALL_PATHS, forwards, T.exp(logs) + FLOOR, layout)
        return T.log(beliefs.sum(axis=1)) - path_scores(p, logs, labels, layout)

    def decode(self, p: Symbols, scores: Variable, layout: Layout) -> list[Variable]:
        """Viterbi's path, which is always well formed, and each label's marginal probability."""
        evidence, (forwards, backwards) = T.exp(log_softmax(scores)) + FLOOR, directions(p)
        best = recur(BEST_PATH, forwards, evidence, layout)
        labels = T.argmax(recur(RETRACE, backwards, best, layout, backwards=True), axis=1)
        from_left = recur(ALL_PATHS, forwards, evidence, layout) / evidence
        from_right = recur(ALL_PATHS, backwards, evidence, layout, backwards=True)
        return [labels, share_of(from_left * from_right, labels)]


def path_scores(p: Symbols, x: Variable, labels: Variable, layout: Layout) -> Variable:
    """Each word's share of a path's score. A sentence opens after label 0, which is O."""
    return at_labels(x + p["transitions"][layout.delayed(labels)], labels)


def directions(p: Symbols) -> tuple[Symbols, Symbols]:
    """The weights of `Messages` that run forwards, and of those that run backwards."""
    M = T.exp(p["transitions"]) * p["allowed"]
    return {"M": M, "first": M[0]}, {"M": M.T, "first": T.ones_like(M[0])}
