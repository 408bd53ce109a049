"""The one scan."""

from theano_cwrnn.backend import T, Variable, scan
from theano_cwrnn.layers.cells import Cell
from theano_cwrnn.layers.parameters import Symbols


def recur(
    cell: Cell, p: Symbols, x: Variable, abreast: Variable = None, *, backwards: bool = False
) -> Variable:
    """A cell's output at each word. Backwards, t counts from the sentence's last word.

    x may hold ``abreast`` sentences of one length: all first words, then all second words, and
    so on. Nothing is padded, so each sentence gets just what it would get alone.
    """
    if backwards:
        return recur(cell, p, x[::-1], abreast)[::-1]

    def step(connections: Symbols, *now: Variable) -> list[Variable]:
        return cell.step({**p, **connections}, *now)

    length, drives, state = x.shape[0], cell.drives(p, x), cell.first_state(p)
    if abreast is not None:
        length //= abreast
        drives = [drive.reshape((length, abreast, -1)) for drive in drives]
        state = [T.alloc(first, abreast, first.shape[0]) for first in state]
    outputs = scan(step, [T.arange(length, dtype="int32"), *drives], state, cell.connections(p))[0]
    return outputs if abreast is None else outputs.reshape((x.shape[0], -1))
