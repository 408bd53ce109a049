"""Two-dimensional convolution as matrix products with overlapping views of a row."""

from typing import Any

import numpy as np
from pytensor.graph import Apply
from pytensor.tensor.blockwise import Blockwise
from pytensor.tensor.signal.conv import Convolve2d

from theano_cwrnn.backend.fast.linking import ABSENT, jit
from theano_cwrnn.backend.fast.operation import NumbaOp
from theano_cwrnn.backend.fast.product_kernels import WIDE, add_product
from theano_cwrnn.backend.library import T, Variable


@jit
def _wide(x: Any, kernel: Any) -> Any:
    (rows, columns), (height, width) = x.shape, kernel.shape
    out = np.zeros((rows + height - 1, columns + width - 1), np.float32)
    padded = np.zeros(width + 2 * columns, np.float32)
    for i in range(height):
        for j in range(width):
            padded[columns + j] = kernel[i, j]
        # The Toeplitz matrix is a band, so each strip of the output needs only some of x.
        for left in range(0, out.shape[1], WIDE):
            count = min(WIDE, out.shape[1] - left)
            first, last = max(0, left - width + 1), min(columns, left + count)
            toeplitz = _sliding(padded[columns + left - first :], -1)
            some, strip = x[:, first:], out[i:, left:]
            add_product(rows, count, last - first, 1.0, some, toeplitz, strip, ABSENT, ABSENT)
    return out


@jit
def _correlate(big: Any, small: Any) -> Any:
    big = np.ascontiguousarray(big)
    (rows, columns), (height, width) = big.shape, small.shape
    out = np.zeros((rows - height + 1, columns - width + 1), np.float32)
    for row in range(rows):
        # This row of big meets row i of small in row `row - i` of the output.
        first, last = max(0, row - len(out) + 1), min(row, height - 1)
        hankel, upwards = _sliding(big[row], 1), out[row - first :: -1]
        count, some = last - first + 1, small[first:]
        add_product(count, out.shape[1], width, 1.0, some, hankel, upwards, ABSENT, ABSENT)
    return out


@jit
def _sliding(vector: Any, shift: int) -> Any:
    """The matrix whose entry (i, j) lies ``shift * i + j`` floats from the vector's start."""
    return np.lib.stride_tricks.as_strided(vector, (1, 1), (4 * shift, 4))


class Correlation(NumbaOp):
    """``out[r, c] = sum of small[i, j] * big[r + i, c + j]``, wherever small fits inside big."""

    __props__ = ()

    def make_node(self, first: Variable, second: Variable) -> Apply:
        return Apply(self, [first, second], [T.fmatrix()])

    def jitted(self, node: Apply) -> Any:
        return _correlate


class WideConvolution(NumbaOp):
    """`backend.convolve`."""

    __props__ = ()
    make_node = Correlation.make_node

    def pullback(self, inputs: Any, _: Any, slopes: Any) -> list[Variable]:
        return [Correlation()(slopes[0], other) for other in reversed(inputs)]

    def jitted(self, node: Apply) -> Any:
        return _wide


def use_convolution(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
    """Swap in `WideConvolution`."""
    if not (isinstance(node.op, Blockwise) and isinstance(node.op.core_op, Convolve2d)):
        return None
    *matrices, wide = inputs
    plain = all(matrix.ndim == 2 and matrix.dtype == "float32" for matrix in matrices)
    return [WideConvolution()(*matrices)] if plain and T.get_scalar_constant_value(wide) else None
