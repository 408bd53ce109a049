"""The gated cells of Vukotić et al. Each gate g has its own ``Wg``, ``Ug`` and ``bg``."""

from typing import ClassVar

from theano_cwrnn.backend import T, Variable, sigmoid
from theano_cwrnn.layers.cells import Cell
from theano_cwrnn.layers.parameters import Arrays, Parameter, Symbols, dense


class Gated(Cell):
    """What the LSTM and the GRU share."""

    gates: ClassVar[str]
    states: ClassVar[str]

    def arrays(self, n_in: int, n_labels: int) -> Arrays:
        n = self.clock.size
        arrays: Arrays = {f"{state}0": Parameter("state", (n,)) for state in self.states}
        for gate in self.gates:
            arrays |= dense(n_in, n, gate) | {f"U{gate}": Parameter("weight", (n, n))}
        return arrays

    def drives(self, p: Symbols, x: Variable) -> list[Variable]:
        return [T.dot(x, p[f"W{gate}"]) + p[f"b{gate}"] for gate in self.gates]

    def first_state(self, p: Symbols) -> list[Variable]:
        return [p[f"{state}0"] for state in self.states]


class LSTM(Gated):
    """As on the slides, with no peepholes. The output gate is q, since ``Wo`` scores labels."""

    gates, states = "fiqc", "hc"

    def step(self, p: Symbols, t: Variable, *now: Variable) -> list[Variable]:
        xf, xi, xq, xc, h, c = now
        f = sigmoid(xf + T.dot(h, p["Uf"]))
        i = sigmoid(xi + T.dot(h, p["Ui"]))
        q = sigmoid(xq + T.dot(h, p["Uq"]))
        c = f * c + i * T.tanh(xc + T.dot(h, p["Uc"]))
        return [q * T.tanh(c), c]


class GRU(Gated):
    """As in Cho et al. (2014), where the reset gate acts before the product."""

    gates, states = "zrh", "h"

    def step(self, p: Symbols, t: Variable, *now: Variable) -> list[Variable]:
        xz, xr, xh, h = now
        z = sigmoid(xz + T.dot(h, p["Uz"]))
        r = sigmoid(xr + T.dot(h, p["Ur"]))
        return [z * h + (1 - z) * T.tanh(xh + T.dot(r * h, p["Uh"]))]
