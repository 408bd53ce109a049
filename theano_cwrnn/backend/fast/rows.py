"""Picking rows of a matrix and writing to them, at a cost that does not grow with the matrix."""

from collections.abc import Collection
from typing import Any

import numpy as np
from pytensor.graph import Apply
from pytensor.tensor.subtensor import AdvancedIncSubtensor, AdvancedSubtensor

from theano_cwrnn.backend.fast.linking import inlined, jit
from theano_cwrnn.backend.fast.operation import NumbaOp, made_by
from theano_cwrnn.backend.graph import Rule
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


def put_rows_in_place(weights: Collection[Variable]) -> Rule:
    """A rule that writes to the rows of these weights directly. PyTensor would copy them first."""

    def rule(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
        if not (isinstance(node.op, AdvancedIncSubtensor) and _indexes_rows(node)):
            return None
        return _put(node, inputs) if inputs[0] in weights or made_by(inputs[0], PutRows) else None

    return rule


def use_row_kernels(node: Apply) -> list[Variable] | None:
    """Swap in the operations above, for writes only where PyTensor found it safe in place."""
    if isinstance(node.op, AdvancedSubtensor) and _indexes_rows(node):
        return [TakeRows()(*node.inputs)]
    if isinstance(node.op, AdvancedIncSubtensor) and node.op.inplace and _indexes_rows(node):
        return _put(node, node.inputs)
    return None


def _put(node: Apply, inputs: list[Variable]) -> list[Variable]:
    return [PutRows(adding=not node.op.set_instead_of_inc)(*inputs)]


def _indexes_rows(node: Apply) -> bool:
    *matrices, indices = node.inputs
    by_integers = node.op.idx_list == (0,) and indices.ndim == 1 and indices.dtype != "bool"
    whole = all(matrix.broadcastable == (False, False) for matrix in matrices)
    return by_integers and whole and not getattr(node.op, "ignore_duplicates", False)
