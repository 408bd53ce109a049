"""Layers that give scores. A model may add several of them up."""

from theano_cwrnn.backend import T, Variable
from theano_cwrnn.layers.layer import Batch, Block, Layer, Task
from theano_cwrnn.layers.layout import Layout
from theano_cwrnn.layers.parameters import Arrays, Parameter, Symbols, dense

HISTORY_UNITS = 64


class LabelScores(Layer):
    """``h_t Wo + bo``: (N, n_in) becomes (N, labels)."""

    def build(self, n_in: int, task: Task) -> Block:
        arrays = dense(n_in, task.n_labels, "o", "output")
        return Block(arrays, task.n_labels, lambda p, h, _: T.dot(h, p["Wo"]) + p["bo"])


class HistoryScores(Layer):
    """``tanh(bits_t Wd + bd) Wdo``, for the bits of dialogue history (Vukotić et al.)."""

    def build(self, n_in: int, task: Task) -> Block:
        def apply(p: Symbols, _: Variable, batch: Batch) -> Variable:
            return T.dot(T.tanh(T.dot(batch["history"], p["Wd"]) + p["bd"]), p["Wdo"])

        arrays = dense(task.n_bits, HISTORY_UNITS, "d")
        arrays["Wdo"] = Parameter("weight", (HISTORY_UNITS, task.n_labels), role="output")
        return Block(arrays, task.n_labels, apply)


class SummaryScores(Layer):
    """``mean(h) Ws``: what the whole sentence says of each label, at each of its words."""

    def build(self, n_in: int, task: Task) -> Block:
        arrays: Arrays = {"Ws": Parameter("bias", (n_in, task.n_labels))}
        return Block(arrays, task.n_labels, lambda p, h, batch: _of_mean(h, p["Ws"], batch.layout))


class IntentScores(Layer):
    """``mean(h) Wi + bi``, at each word. With no intents it has one, so one compile serves all."""

    def build(self, n_in: int, task: Task) -> Block:
        n_out = max(task.n_intents, 1)
        arrays = dense(n_in, n_out, "i", role=None)
        return Block(arrays, n_out, lambda p, h, b: _of_mean(h, p["Wi"], b.layout) + p["bi"])


def _of_mean(h: Variable, W: Variable, layout: Layout) -> Variable:
    return layout.at_each_word(T.dot(layout.means(h), W), h)
