"""Update rules. Each gives the new values of some weights, and of its own state."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, TypeAlias

import numpy as np

from theano_cwrnn.backend import T, Variable, symbol

Updates: TypeAlias = dict[Variable, Variable]
Gradients: TypeAlias = Mapping[Variable, Variable]  # by the weight
Shapes: TypeAlias = Mapping[str, tuple[int, ...]]

f32 = np.float32
MEAN_DECAY, SQUARE_DECAY, TINY = f32(0.9), f32(0.99), f32(1e-8)
LONGEST_GRADIENT = f32(5)
EMBEDDING_LR_RATIO = 10  # Adagrad's steps shrink, and Adam's do not


class Optimiser(ABC):
    """The embeddings E have a rule of their own, which touches only the rows that were read."""

    highest_rate: ClassVar[float] = math.inf

    def state(self, weights: Shapes) -> Shapes:
        """What it remembers of weights of these shapes. It all starts at zero."""
        return {}

    @abstractmethod
    def update(self, gradients: Gradients, lr: Variable) -> Updates:
        """One step for whole weights."""

    @abstractmethod
    def update_rows(
        self, E: Variable, rows: Variable, gradients: Variable, lr: Variable
    ) -> Updates:
        """One step for some rows of E, given a gradient for each. A row may come many times."""


class SGD(Optimiser):
    """``w = w - lr * gradient`` (§2.2.3.1.3)"""

    def update(self, gradients: Gradients, lr: Variable) -> Updates:
        return {weight: weight - lr * gradient for weight, gradient in gradients.items()}

    def update_rows(
        self, E: Variable, rows: Variable, gradients: Variable, lr: Variable
    ) -> Updates:
        return {E: T.inc_subtensor(E[rows], -lr * gradients)}


class Adam(Optimiser):
    """Kingma and Ba (2015), on a gradient that is cut down to a length of 5.

    Adam would move every row of E at every step. So E has Adagrad (Duchi et al., 2011), with one
    sum for each row.
    """

    highest_rate = 0.05

    def state(self, weights: Shapes) -> Shapes:
        dense = {name: shape for name, shape in weights.items() if name != "E"}
        moments = {f"{kind}/{name}": dense[name] for name in dense for kind in ("mean", "square")}
        return moments | {"square/E": (weights["E"][0], 1), "steps": (1,)}

    def update(self, gradients: Gradients, lr: Variable) -> Updates:
        length = T.sqrt(sum(T.sqr(gradient).sum() for gradient in gradients.values()))
        clipping = LONGEST_GRADIENT / T.maximum(length, LONGEST_GRADIENT)
        steps = symbol("steps", 1)
        updates, t = {steps: steps + 1}, steps[0] + 1
        rate = lr * T.sqrt(1 - SQUARE_DECAY**t) / (1 - MEAN_DECAY**t)
        for w, gradient in gradients.items():
            mean, square = (symbol(f"{kind}/{w.name}", w.ndim) for kind in ("mean", "square"))
            clipped = clipping * gradient
            updates[mean] = MEAN_DECAY * mean + f32(1 - MEAN_DECAY) * clipping * gradient
            updates[square] = SQUARE_DECAY * square + f32(1 - SQUARE_DECAY) * T.sqr(clipped)
            updates[w] = w - rate * updates[mean] / (T.sqrt(updates[square]) + TINY)
        return updates

    def update_rows(
        self, E: Variable, rows: Variable, gradients: Variable, lr: Variable
    ) -> Updates:
        """A row's gradients are added up before they are squared.

        So however many words share a row, its step's root mean square is at most the rate.
        """
        sums, uses = symbol(f"square/{E.name}", 2), T.arange(rows.shape[0])
        # One use of each row collects its whole gradient, and the others get zero.
        # The libraries take x[rows] = y, read back at the same index, to be y even if rows repeat.
        chosen = T.set_subtensor(T.zeros((E.shape[0],), uses.dtype)[rows], uses)
        collectors = chosen[T.switch(rows < 0, rows + E.shape[0], rows)]
        totals = T.inc_subtensor(T.zeros_like(gradients)[collectors], gradients)
        squares = T.sqr(totals).sum(axis=1, keepdims=True) / E.shape[1].astype("float32")
        grown = T.inc_subtensor(sums[rows], squares)
        steps = -EMBEDDING_LR_RATIO * lr / T.sqrt(grown[rows][:, 0] + TINY)[:, None]
        return {sums: grown, E: T.inc_subtensor(E[rows], steps * totals)}


OPTIMISERS: dict[str, Optimiser] = {"sgd": SGD(), "adam": Adam()}
