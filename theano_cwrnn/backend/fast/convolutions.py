"""Two-dimensional convolution and its gradient, on our FFT."""

from typing import Any

import numpy as np
from pytensor.graph import Apply
from pytensor.tensor.blockwise import Blockwise
from pytensor.tensor.signal.conv import Convolve2d

from theano_cwrnn.backend.fast.fourier_kernel import convolve
from theano_cwrnn.backend.fast.linking import jit
from theano_cwrnn.backend.fast.operation import NumbaOp
from theano_cwrnn.backend.library import T, Variable


@jit
def _wide(x: Any, kernel: Any) -> Any:
    out = np.empty((len(x) + len(kernel) - 1, x.shape[1] + kernel.shape[1] - 1), np.float32)
    convolve(x, x.shape, kernel, kernel.shape, out, True)
    return out


@jit
def _correlate(big: Any, small: Any) -> Any:
    out = np.empty((len(big) - len(small) + 1, big.shape[1] - small.shape[1] + 1), np.float32)
    convolve(big, big.shape, small[::-1, ::-1], small.shape, out, False)
    return out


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

    def pullback(self, inputs: Any, _: Any, gradients: Any) -> list[Variable]:
        return [Correlation()(gradients[0], other) for other in reversed(inputs)]

    def jitted(self, node: Apply) -> Any:
        return _wide


def use_convolution(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
    """Swap in `WideConvolution`."""
    if not (isinstance(node.op, Blockwise) and isinstance(node.op.core_op, Convolve2d)):
        return None
    *matrices, wide = inputs
    plain = all(matrix.ndim == 2 and matrix.dtype == "float32" for matrix in matrices)
    return [WideConvolution()(*matrices)] if plain and T.get_scalar_constant_value(wide) else None
