"""A matrix product with max in place of the sum, without the cube of all its terms."""

from typing import Any

import numpy as np
from pytensor import scalar
from pytensor.graph import Apply
from pytensor.tensor.math import Max

from theano_cwrnn.backend.fast.lanes import LANES, load, multiply_max, store, zeros
from theano_cwrnn.backend.fast.linking import jit
from theano_cwrnn.backend.fast.operation import NumbaOp, made_by
from theano_cwrnn.backend.library import T, Variable


@jit
def _max_product(a: Any, b: Any) -> Any:
    if a.shape[1] != len(b):
        raise ValueError("The shapes in a matrix product do not fit.")
    b, zero = np.ascontiguousarray(b), zeros(1)
    c = np.full((len(a), b.shape[1]), -np.inf, np.float32)
    for column in range(0, b.shape[1], LANES):  # a strip of b stays in the cache for all rows
        count, strip = b.shape[1] - column, np.intp(b.ctypes.data) + 4 * column
        for i in range(len(a)):
            address = np.intp(c.ctypes.data) + i * c.strides[0] + 4 * column
            top = load(zero, address, count)
            for k in range(len(b)):
                top = multiply_max(a[i, k], load(zero, strip + k * b.strides[0], count), top)
            store(top, address, count)
    return c


class MaxProduct(NumbaOp):
    """``c[i, j] = max over k of a[i, k] * b[k, j]``"""

    __props__ = ()

    def make_node(self, a: Variable, b: Variable) -> Apply:
        return Apply(self, [a, b], [T.fmatrix()])

    def jitted(self, node: Apply) -> Any:
        return _max_product


def use_max_products(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
    """Swap in `MaxProduct`."""
    if not (isinstance(node.op, Max) and node.op.axis == (1,) and made_by(inputs[0], scalar.Mul)):
        return None
    factors = inputs[0].owner.inputs
    kinds = [(factor.dtype, factor.broadcastable) for factor in factors]
    if kinds != [("float32", (False, False, True)), ("float32", (True, False, False))]:
        return None
    return [MaxProduct()(factors[0].dimshuffle(0, 1), factors[1].dimshuffle(1, 2))]
