"""The one scan."""

from theano_cwrnn.backend import T, Variable, scan
from theano_cwrnn.layers.cells import Cell
from theano_cwrnn.layers.parameters import Symbols


def recur(cell: Cell, p: Symbols, x: Variable, *, backwards: bool = False) -> Variable:
    """A cell's output at each word. Backwards, t counts from the sentence's last word."""
    if backwards:
        return recur(cell, p, x[::-1])[::-1]

    def step(connections: Symbols, *now: Variable) -> list[Variable]:
        return cell.step({**p, **connections}, *now)

    times = T.arange(x.shape[0], dtype="int32")
    return scan(step, [times, *cell.drives(p, x)], cell.first_state(p), cell.connections(p))[0]
