"""Recurrent cells. A cell is its arrays, its first state and one step."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from theano_cwrnn.backend import T, Variable, log_softmax, sigmoid
from theano_cwrnn.layers.clock import Clock
from theano_cwrnn.layers.parameters import Arrays, Parameter, Symbols, dense
from theano_cwrnn.layers.recurrence import Recurrence


@dataclass(frozen=True)
class Cell(Recurrence):
    """A recurrence that learns."""

    clock: Clock
    scores_labels: ClassVar[bool] = False  # whether the output layer is inside the loop

    @abstractmethod
    def arrays(self, n_in: int, n_labels: int) -> Arrays:
        """The cell's parameters and constants, by the names that `step` finds in ``p``."""

    def drives(self, p: Symbols, x: Variable) -> list[Variable]:
        """W x_t + b"""
        return [T.dot(x, p["W"]) + p["b"]]

    def first_state(self, p: Symbols) -> list[Variable]:
        return [p["h0"]]


def fires(p: Symbols, t: Variable) -> Variable:
    """Which units belong to a module with ``t mod T_i = 0``."""
    return T.eq((t + p["origin"]) % p["periods"], 0)


def tick(p: Symbols, t: Variable, drive: Variable, h: Variable) -> Variable:
    """The clockwork update of §4.3.1, for module i::

    h_t = f(drive + sum over j >= i of U_ij h_t-1)   if t mod T_i = 0
          h_t-1                                      otherwise
    """
    return T.switch(fires(p, t), sigmoid(drive + T.dot(h, p["U"])), h)


class Clockwork(Cell):
    """The CW-RNN of §4.3.1. With one module it is Elman's network, equation 4.1."""

    def arrays(self, n_in: int, n_labels: int) -> Arrays:
        n, mask = self.clock.size, self.clock.mask()
        return {
            **dense(n_in, n),
            "U": Parameter("weight", (n, n), mask),
            "h0": Parameter("state", (n,)),
            "mask": mask,
            "periods": self.clock.unit_periods(),
            "origin": np.array(self.clock.origin, np.int32),
        }

    def connections(self, p: Symbols) -> Symbols:
        return {"U": p["U"] * p["mask"]}  # block-triangular: U_ij = 0 where T_i > T_j

    def step(self, p: Symbols, t: Variable, *now: Variable) -> list[Variable]:
        drive, h = now
        return [tick(p, t, drive, h)]


class ListeningClockwork(Clockwork):
    """Another reading: an idle module holds its recurrent term, yet reads every word."""

    def first_state(self, p: Symbols) -> list[Variable]:
        return [p["h0"], T.zeros_like(p["h0"])]

    def step(self, p: Symbols, t: Variable, *now: Variable) -> list[Variable]:
        drive, h, held = now
        held = T.switch(fires(p, t), T.dot(h, p["U"]), held)
        return [sigmoid(drive + held), held]


class Hybrid(Clockwork):
    """§4.2.2.2: the last label distribution feeds back too."""

    scores_labels = True

    def arrays(self, n_in: int, n_labels: int) -> Arrays:
        return super().arrays(n_in, n_labels) | _feedback_arrays(self.clock.size, n_labels)

    def first_state(self, p: Symbols) -> list[Variable]:
        return [p["scores0"], p["h0"]]

    def step(self, p: Symbols, t: Variable, *now: Variable) -> list[Variable]:
        drive, scores, h = now
        h = tick(p, t, drive + _fed_back(p, scores), h)
        return [T.dot(h, p["Wo"]) + p["bo"], h]


class Jordan(Cell):
    """§2.2.2.2: only the last label distribution feeds back."""

    scores_labels = True

    def arrays(self, n_in: int, n_labels: int) -> Arrays:
        return dense(n_in, self.clock.size) | _feedback_arrays(self.clock.size, n_labels)

    def first_state(self, p: Symbols) -> list[Variable]:
        return [p["scores0"]]

    def step(self, p: Symbols, t: Variable, *now: Variable) -> list[Variable]:
        drive, scores = now
        h = sigmoid(drive + _fed_back(p, scores))
        return [T.dot(h, p["Wo"]) + p["bo"]]


def _feedback_arrays(size: int, n_labels: int) -> Arrays:
    return {
        **dense(size, n_labels, "o"),
        "V": Parameter("weight", (n_labels, size)),
        "scores0": Parameter("state", (n_labels,)),
    }


def _fed_back(p: Symbols, scores: Variable) -> Variable:
    """V o_t-1"""
    return T.dot(T.exp(log_softmax(scores)), p["V"])
