"""Masking a matrix without copying it, when it is zero outside the mask already."""

from typing import Any

import numpy as np
from pytensor import scalar
from pytensor.gradient import disconnected_type
from pytensor.graph import Apply

from theano_cwrnn.backend.fast.linking import jit, uncounted
from theano_cwrnn.backend.fast.operation import NumbaOp, made_by
from theano_cwrnn.backend.library import Variable


@uncounted
def _strays(values: Any, flags: Any) -> bool:
    found = False
    for i in range(len(values)):
        found |= (values[i] != 0) & (not flags[i])
    return found


@jit
def _masked(matrix: Any, mask: Any) -> Any:
    if matrix.shape != mask.shape:
        raise ValueError("A mask does not fit its matrix.")
    matrix = np.ascontiguousarray(matrix)
    flags = mask.ravel()
    if not _strays(matrix.ravel(), flags):
        return matrix
    masked = matrix.copy()
    values = masked.ravel()
    for i in range(len(values)):
        values[i] = values[i] if flags[i] else 0
    return masked


class Masked(NumbaOp):
    """``matrix * mask``. A second copy of a weight would push the first out of the cache."""

    __props__ = ()
    view_map = {0: [0]}  # noqa: RUF012

    def make_node(self, matrix: Variable, mask: Variable) -> Apply:
        return Apply(self, [matrix, mask], [matrix.type()])

    def pullback(self, inputs: Any, _: Any, gradients: Any) -> list[Variable]:
        return [gradients[0] * inputs[1], disconnected_type()]

    def connection_pattern(self, _: Apply) -> list[list[bool]]:
        return [[True], [False]]

    def jitted(self, node: Apply) -> Any:
        return _masked


def use_masks(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
    """Swap in `Masked` where a graph's input, such as a weight, meets a fixed mask."""
    if not made_by(node.outputs[0], scalar.Mul) or any(x.owner for x in inputs):
        return None
    kinds = [(x.dtype, x.broadcastable) for x in inputs]
    fits = kinds == [("float32", (False, False)), ("bool", (False, False))]
    return [Masked()(*inputs)] if fits else None
