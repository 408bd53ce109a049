"""The attention decoder of Liu and Lane (2016), a head that reads its own labels."""

from collections.abc import Sequence
from dataclasses import dataclass

from theano_cwrnn.backend import T, Variable, join, log_softmax, split
from theano_cwrnn.layers.heads import Softmax, previous_labels
from theano_cwrnn.layers.layer import Task
from theano_cwrnn.layers.layout import Layout
from theano_cwrnn.layers.parameters import Arrays, Parameter, Symbols, dense, learned
from theano_cwrnn.layers.recurrence import Cell, Transition, unroll

ABSENT = -1e4  # the energy of a row that is no word


@dataclass(frozen=True)
class AttentionDecoder(Softmax):
    """Reads the joined states h of an encoder that runs both ways, (N, 2 * cell.size)::

        a_t      = softmax over j of tanh(h_j Wk + s_t-1 Wq) v
        c_t      = sum over j of a_tj h_j
        s_t      = cell([h_t; L[label_t-1]; c_t], s_t-1)
        scores_t = s_t Wo + bo

    s starts as the backward encoder's last state. The previous label is the gold one in training,
    and the decoder's own likeliest in tagging. An ensemble's members each follow their own labels.
    """

    cell: Cell

    needs_iob2 = True
    most_words = 250  # training keeps each word's gradient for each other word

    def arrays(self, n_in: int, task: Task) -> Arrays:
        n, states = self.cell.size, self._state_names
        own = self.cell.arrays(3 * n_in, task.n_labels)
        return {name: array for name, array in own.items() if name not in states} | {
            "L": Parameter("embedding", (task.n_labels, n_in)),
            "Wk": Parameter("weight", (n_in, n), role="input"),
            "Wq": Parameter("weight", (n, n), role="recurrent"),
            "v": Parameter("weight", (n,), role="input"),
            **dense(n, task.n_labels, "o", "output"),
        }

    def losses(self, p: Symbols, x: Variable, labels: Variable, layout: Layout) -> Variable:
        taught = join([x, p["L"][previous_labels(labels, layout)]])
        first, context = self._first_state(x, layout), _memory(p, x, layout)
        states = unroll(_Taught(self.cell), p, taught, first, layout, context)
        return super().losses(p, _label_scores(p, states), labels, layout)

    def scores(self, p: Symbols, x: Variable, layout: Layout) -> Variable:
        opening = layout.for_each_sentence(T.zeros_like(p["bo"]))  # whose first maximum is O
        first, context = [opening, *self._first_state(x, layout)], _memory(p, x, layout)
        return unroll(_Greedy(self.cell), p, x, first, layout, context)

    @property
    def _state_names(self) -> list[str]:
        return [name for name, a in learned(self.cell.arrays(1, 1)).items() if a.kind == "state"]

    def _first_state(self, h: Variable, layout: Layout) -> list[Variable]:
        s = layout.by_position(split(h, 2)[1], h)[0]
        return [s, *(T.zeros_like(s) for _ in self._state_names[1:])]


@dataclass(frozen=True)
class _Taught(Transition):
    """Each word comes with the embedding of the gold label before it."""

    cell: Cell

    def drives(self, p: Symbols, x: Variable) -> list[Variable]:
        return split(x, 2)

    def connections(self, p: Symbols) -> Symbols:
        return self.cell.connections(p)

    def step(self, p: Symbols, t: Variable, *now: Variable) -> list[Variable]:
        h, label, *state = now[:-3]
        c = _attend(p, state[0], now[-3:])
        return self.cell.step(p, t, *self.cell.drives(p, join([h, label, c])), *state)


class _Greedy(_Taught):
    """The state begins with the scores of the word before."""

    def drives(self, p: Symbols, x: Variable) -> list[Variable]:
        return [x]

    def step(self, p: Symbols, t: Variable, *now: Variable) -> list[Variable]:
        h, scores, *rest = now
        state = super().step(p, t, h, p["L"][T.argmax(scores, axis=-1)], *rest)
        return [_label_scores(p, state[0]), *state]


def _memory(p: Symbols, h: Variable, layout: Layout) -> list[Variable]:
    """By position: the keys, the values, and an energy that hides the rows that are no words."""
    hiding = layout.words_only(T.zeros_like(h[:, :1]), ABSENT)
    keys, values, hiding = (layout.by_position(a, h) for a in (T.dot(h, p["Wk"]), h, hiding))
    return [keys, values, hiding.sum(axis=-1)]


def _attend(p: Symbols, s: Variable, memory: Sequence[Variable]) -> Variable:
    keys, values, hiding = memory
    energies = (T.tanh(keys + T.dot(s, p["Wq"])) * p["v"]).sum(axis=-1) + hiding
    return (T.exp(log_softmax(energies.T)).T[..., None] * values).sum(axis=0)


def _label_scores(p: Symbols, s: Variable) -> Variable:
    return T.dot(s, p["Wo"]) + p["bo"]
