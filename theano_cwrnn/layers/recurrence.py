"""The one scan."""

from abc import ABC, abstractmethod

from theano_cwrnn.backend import T, Variable, scan
from theano_cwrnn.layers.layout import ONE_SENTENCE, Layout
from theano_cwrnn.layers.parameters import Symbols


class Recurrence(ABC):
    """A first state and one step. The first entry of the state is the output."""

    def drives(self, p: Symbols, x: Variable) -> list[Variable]:
        """The input's share of each step, for all words at once."""
        return [x]

    def connections(self, p: Symbols) -> Symbols:
        """Weights as `step` should see them, worked out once for the whole sentence."""
        return {}

    @abstractmethod
    def first_state(self, p: Symbols) -> list[Variable]:
        """The state before the first word."""

    @abstractmethod
    def step(self, p: Symbols, t: Variable, *now: Variable) -> list[Variable]:
        """The state after word t, from that word's drives and the state before it."""


def recur(
    cell: Recurrence,
    p: Symbols,
    x: Variable,
    layout: Layout = ONE_SENTENCE,
    *,
    backwards: bool = False,
) -> Variable:
    """A cell's output at each word. Backwards, t counts from the sentence's own last word.

    If the drives are worked out already, they are ``p["drives"]``, and x picks their rows.
    """
    if backwards:
        return layout.reversed(recur(cell, p, layout.reversed(x), layout))

    def step(connections: Symbols, *now: Variable) -> list[Variable]:
        return cell.step({**p, **connections}, *now)

    drives = [table[x] for table in p["drives"]] if "drives" in p else cell.drives(p, x)
    length, state = x.shape[0], cell.first_state(p)
    if (batch_size := layout.batch_size) is not None:
        length //= batch_size
        drives = [drive.reshape((length, batch_size, -1)) for drive in drives]
        state = [T.alloc(first, batch_size, first.shape[0]) for first in state]
    outputs = scan(step, [T.arange(length, dtype="int32"), *drives], state, cell.connections(p))[0]
    return outputs if batch_size is None else outputs.reshape((x.shape[0], -1))
