"""Elementwise functions in a form that LLVM can vectorise. The C library's go one at a time."""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from pytensor.link.numba.dispatch.basic import (
    numba_funcify_and_cache_key,
    register_funcify_and_cache_key,
)
from pytensor.scalar import basic as scalar
from pytensor.scalar.math import Sigmoid
from pytensor.tensor.elemwise import Elemwise

from theano_cwrnn.backend.fast.cache import TOOLCHAIN, digest
from theano_cwrnn.backend.fast.linking import inlined

f32 = np.float32
_ONE, _TWO = f32(1), f32(2)
_LOG2_E = f32(1 / math.log(2))
_LN2_HEAD = f32(355 / 512)  # few bits, so that its multiples are exact
_LN2_TAIL = f32(math.log(2) - 355 / 512)
_SERIES = tuple(f32(1 / math.factorial(power)) for power in range(6, -1, -1))
_LOWEST, _HIGHEST = f32(-87), f32(88)  # between them, exp is a normal float32


@intrinsic
def _power_of_two(_: Any, power: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        # Adding 2**23 leaves the biased exponent in the lowest bits.
        bits = builder.bitcast(builder.fadd(values[0], ir.FloatType()(2**23 + 127)), ir.IntType(32))
        return builder.bitcast(builder.shl(bits, bits.type(23)), ir.FloatType())

    return types.float32(types.float32), emit


@intrinsic
def _fused(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c"""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        real = ir.FloatType()
        signature = ir.FunctionType(real, [real] * 3)
        return builder.call(
            builder.module.declare_intrinsic("llvm.fmuladd", [real], signature), values
        )

    return types.float32(*[types.float32] * 3), emit


@inlined
def exp(x: Any) -> Any:
    """exp(x) = 2**n * exp(r), with a series for the small r. Good to 3 parts in 10**7."""
    n = np.rint(x * _LOG2_E)
    r = _fused(-n, _LN2_TAIL, _fused(-n, _LN2_HEAD, x))
    series = _SERIES[0]
    for coefficient in _SERIES[1:]:
        series = _fused(series, r, coefficient)
    value = series * _power_of_two(n)
    value = f32(0) if x < _LOWEST else value
    return f32(np.inf) if x > _HIGHEST else value


@inlined
def sigmoid(x: Any) -> Any:
    return _ONE / (_ONE + exp(-x))


@inlined
def tanh(x: Any) -> Any:
    return _ONE - _TWO / (_ONE + exp(_TWO * x))


@inlined
def remainder(a: Any, b: Any) -> Any:
    """Exact for int32, since float64 has 21 bits to spare."""
    return np.int32(np.float64(a) - np.floor(np.float64(a) / np.float64(b)) * np.float64(b))


_FUNCTIONS = {
    (scalar.Exp, "float32"): exp,
    (Sigmoid, "float32"): sigmoid,
    (scalar.Tanh, "float32"): tanh,
    (scalar.Mod, "int32"): remainder,
}


class Vectorised(scalar.ScalarOp):
    """One of the library's scalar operations, as computed above."""

    __props__ = ("original",)

    def __init__(self, original: Any) -> None:
        self.original, self.nin, self.name = original, original.nin, f"vectorised_{original}"

    def output_types(self, types: Any) -> Any:
        return types[:1]

    def impl(self, *values: Any) -> Any:
        return self.original.impl(*values)

    def supports_c_code(self, *_: Any) -> bool:
        return True  # PyTensor fuses only operations that say so, on any backend


@register_funcify_and_cache_key(Vectorised)
def _funcify(op: Vectorised, node: Any, **_: Any) -> Any:
    return _FUNCTIONS[type(op.original), node.outputs[0].dtype], digest(TOOLCHAIN, str(op))


_funcify_composite = numba_funcify_and_cache_key.dispatch(scalar.Composite)


@register_funcify_and_cache_key(scalar.Composite)
def _funcify_inlined(op: Any, node: Any, **options: Any) -> Any:
    """LLVM leaves a long fused expression as a call, and a loop of calls does not vectorise."""
    function, key = _funcify_composite(op, node, **options)
    function.targetoptions["forceinline"] = True
    return function, key and digest(key, "inlined")


def use_vectorised_scalars(node: Any) -> Any:
    """Swap in the functions above."""
    dtype = getattr(node.outputs[0], "dtype", None)
    if not isinstance(node.op, Elemwise) or (type(node.op.scalar_op), dtype) not in _FUNCTIONS:
        return None
    return [Elemwise(Vectorised(node.op.scalar_op))(*(x.astype(dtype) for x in node.inputs))]
