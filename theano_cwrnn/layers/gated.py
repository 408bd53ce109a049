"""The gated cells of Vukotić et al. The gates' weights stand side by side in W, U and b."""

from theano_cwrnn.backend import T, Variable, sigmoid, split
from theano_cwrnn.layers.parameters import Arrays, Parameter, Symbols, dense, recurrent
from theano_cwrnn.layers.recurrence import SizedCell


class LSTM(SizedCell):
    """As on the slides, with no peepholes.

    ::

        i, f, g, o = x_t W + h_t-1 U + b
        c_t        = sigmoid(f) * c_t-1 + sigmoid(i) * tanh(g)
        h_t        = sigmoid(o) * tanh(c_t)
    """

    def arrays(self, n_in: int, n_labels: int) -> Arrays:
        n = self.size
        states = {name: Parameter("state", (n,)) for name in ("h0", "c0")}
        return {**dense(n_in, 4 * n), "U": recurrent(n, 4 * n), **states}

    def first_state(self, p: Symbols) -> list[Variable]:
        return [p["h0"], p["c0"]]

    def step(self, p: Symbols, t: Variable, *now: Variable) -> list[Variable]:
        drive, h, c = now
        i, f, candidate, o = split(drive + T.dot(h, p["U"]), 4)
        c = sigmoid(f) * c + sigmoid(i) * T.tanh(candidate)
        return [sigmoid(o) * T.tanh(c), c]


class GRU(SizedCell):
    """As in Cho et al. (2014), where the reset gate acts before the candidate's product.

    ::

        z, r = sigmoid(x_t W + h_t-1 U + b)
        h_t  = z * h_t-1 + (1 - z) * tanh(x_t Wh + (r * h_t-1) Uh + bh)
    """

    def arrays(self, n_in: int, n_labels: int) -> Arrays:
        n = self.size
        return {
            **dense(n_in, 2 * n),
            "U": recurrent(n, 2 * n),
            **dense(n_in, n, "h"),
            "Uh": recurrent(n, n),
            "h0": Parameter("state", (n,)),
        }

    def drives(self, p: Symbols, x: Variable) -> list[Variable]:
        return [*super().drives(p, x), T.dot(x, p["Wh"]) + p["bh"]]

    def step(self, p: Symbols, t: Variable, *now: Variable) -> list[Variable]:
        to_gates, to_candidate, h = now
        z, r = split(sigmoid(to_gates + T.dot(h, p["U"])), 2)
        return [z * h + (1 - z) * T.tanh(to_candidate + T.dot(r * h, p["Uh"]))]
