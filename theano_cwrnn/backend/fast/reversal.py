"""Reversing a matrix's rows as a dense copy. Loops over a reversed view do not vectorise."""

from typing import Any

import numpy as np
from pytensor.graph import Apply
from pytensor.tensor.subtensor import Subtensor, get_idx_list

from theano_cwrnn.backend.fast.linking import jit
from theano_cwrnn.backend.fast.operation import NumbaOp
from theano_cwrnn.backend.library import T, Variable


@jit
def _reversed(matrix: Any) -> Any:
    rows = np.empty(matrix.shape, matrix.dtype)
    for i in range(len(matrix)):
        mirrored = np.uintp(len(matrix) - 1 - i)
        for j in range(matrix.shape[1]):
            rows[i, j] = matrix[mirrored, j]
    return rows


class ReverseRows(NumbaOp):
    """``matrix[::-1]``"""

    __props__ = ()

    def make_node(self, matrix: Variable) -> Apply:
        return Apply(self, [matrix], [T.matrix(dtype=matrix.dtype)])

    def pullback(self, _: Any, __: Any, gradients: Any) -> list[Variable]:
        return [self(*gradients)]

    def jitted(self, node: Apply) -> Any:
        return _reversed


def use_reversal(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
    """Swap in `ReverseRows`."""
    if not isinstance(node.op, Subtensor) or inputs[0].broadcastable != (False, False):
        return None
    rows, *columns = get_idx_list(inputs, node.op.idx_list)
    whole = isinstance(rows, slice) and rows.start is None and rows.stop is None and not columns
    return [ReverseRows()(inputs[0])] if whole and getattr(rows.step, "data", 1) == -1 else None
