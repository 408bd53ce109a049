"""Update rules. Each gives the new values of some weights, and of what it remembers of them."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from theano_cwrnn.backend import T, Variable, aligned, symbol
from theano_cwrnn.layers.inputs import PADDING
from theano_cwrnn.network import Weights

Updates: TypeAlias = dict[Variable, Variable]
Gradients: TypeAlias = Mapping[Variable, Variable]  # by the weight

f32 = np.float32
MEAN_DECAY, SQUARE_DECAY, TINY = f32(0.9), f32(0.99), f32(1e-8)
LONGEST_GRADIENT = f32(5)


def sgd(gradients: Gradients, lr: Variable) -> Updates:
    """§2.2.3.1.3"""
    return {weight: weight - lr * gradient for weight, gradient in gradients.items()}


def adam(gradients: Gradients, lr: Variable) -> Updates:
    """Kingma and Ba (2015), on a gradient that is cut down to `LONGEST_GRADIENT`."""
    length = T.sqrt(sum(T.sqr(gradient).sum() for gradient in gradients.values()))
    clipping = LONGEST_GRADIENT / T.maximum(length, LONGEST_GRADIENT)
    steps = symbol("steps", 1)
    updates, t = {steps: steps + 1}, steps[0] + 1
    rate = lr * T.sqrt(1 - SQUARE_DECAY**t) / (1 - MEAN_DECAY**t)
    for weight, gradient in gradients.items():
        mean, square = (symbol(f"{kind}/{weight.name}", weight.ndim) for kind in ("mean", "square"))
        updates[mean] = MEAN_DECAY * mean + f32(1 - MEAN_DECAY) * clipping * gradient
        updates[square] = SQUARE_DECAY * square + f32(1 - SQUARE_DECAY) * T.sqr(clipping * gradient)
        updates[weight] = weight - rate * updates[mean] / (T.sqrt(updates[square]) + TINY)
    return updates


def adagrad_on_rows(E: Variable, features: Variable, gradients: Variable, lr: Variable) -> Updates:
    """Duchi et al. (2011) with one sum a row, given the gradients of `summed_embeddings`.

    Unlike Adam it leaves a row alone until it is used. A row's uses are added up before they are
    squared, so however many words share it, a step's root mean square is at most ``lr``.
    The row for `PADDING` stands for nothing, and never moves.
    """
    rows, sums = features.T.flatten(), symbol(f"square/{E.name}", 2)
    uses = T.arange(rows.shape[0])
    # One use of each row collects its whole gradient, and the others get zero.
    collectors = T.set_subtensor(T.zeros((E.shape[0],), uses.dtype)[rows], uses)[rows]
    nothing = T.zeros((rows.shape[0], E.shape[1]), E.dtype)
    totals = T.inc_subtensor(nothing[collectors], gradients[uses % features.shape[0]])
    squares = T.sqr(totals).sum(axis=1, keepdims=True) / gradients.shape[1].astype("float32")
    grown = T.inc_subtensor(sums[rows], squares)
    steps = -lr * T.neq(rows, PADDING) / T.sqrt(grown[rows][:, 0] + TINY)
    return {sums: grown, E: T.inc_subtensor(E[rows], steps[:, None] * totals)}


def empty_memory(weights: Weights) -> Weights:
    """What `adam` and `adagrad_on_rows` remember before their first step."""
    shapes = {f"{kind}/{n}": a.shape for n, a in weights.items() for kind in ("mean", "square")}
    del shapes["mean/E"]
    shapes |= {"square/E": (len(weights["E"]), 1), "steps": (1,)}
    return {name: aligned(np.zeros(shape, np.float32)) for name, shape in shapes.items()}
