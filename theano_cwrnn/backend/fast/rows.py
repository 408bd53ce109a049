"""Picking rows of a matrix and writing to them, at a cost that does not grow with the matrix."""

from typing import Any

import numpy as np
from pytensor.graph import Apply
from pytensor.tensor.subtensor import AdvancedIncSubtensor, AdvancedSubtensor

from theano_cwrnn.backend.fast.linking import inlined, jit
from theano_cwrnn.backend.fast.operation import NumbaOp
from theano_cwrnn.backend.library import T, Variable


@inlined
def _checked(index: int, length: int) -> int:
    if not -length <= index < length:
        raise IndexError("A row index is out of range.")
    return index + length if index < 0 else index


@jit
def _take(table: Any, indices: Any) -> Any:
    taken = np.empty((len(indices), table.shape[1]), table.dtype)
    for i in range(len(indices)):
        row = np.uintp(_checked(indices[i], len(table)))
        for j in range(table.shape[1]):
            taken[i, j] = table[row, j]
    return taken


class TakeRows(NumbaOp):
    """``table[indices]``"""

    __props__ = ()

    def make_node(self, table: Variable, indices: Variable) -> Apply:
        return Apply(self, [table, indices], [T.matrix(dtype=table.dtype)])

    def jitted(self, node: Apply) -> Any:
        return _take


class PutRows(NumbaOp):
    """``table[indices] = rows``, or ``+=`` with repeated indices adding up, in place."""

    __props__ = ("adding",)
    destroy_map = {0: [0]}  # noqa: RUF012

    def __init__(self, *, adding: bool) -> None:
        self.adding = adding

    def make_node(self, table: Variable, rows: Variable, indices: Variable) -> Apply:
        return Apply(self, [table, rows, indices], [table.type()])

    def jitted(self, node: Apply) -> Any:
        adding = self.adding

        @jit
        def put(table: Any, rows: Any, indices: Any) -> Any:
            if rows.shape != (len(indices), table.shape[1]):
                raise ValueError("The rows do not fit the table.")
            for i in range(len(indices)):
                row = np.uintp(_checked(indices[i], len(table)))
                for j in range(table.shape[1]):
                    table[row, j] = table[row, j] + rows[i, j] if adding else rows[i, j]
            return table

        return put


def use_row_kernels(node: Apply) -> list[Variable] | None:
    """Swap in the operations above where a vector of integers indexes a matrix's rows."""
    if not isinstance(node.op, AdvancedSubtensor | AdvancedIncSubtensor):
        return None
    *matrices, indices = node.inputs
    if node.op.idx_list != (0,) or indices.ndim != 1 or indices.dtype == "bool":
        return None
    if any(matrix.broadcastable != (False, False) for matrix in matrices):
        return None
    if isinstance(node.op, AdvancedSubtensor):
        return [TakeRows()(*node.inputs)]
    if node.op.inplace and not node.op.ignore_duplicates:
        return [PutRows(adding=not node.op.set_instead_of_inc)(*node.inputs)]
    return None
