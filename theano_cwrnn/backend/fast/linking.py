"""Kernels that are compiled once and called by name.

Numba optimises a callee again inside every caller, which would add seconds to each graph. One
signature serves all array layouts, because a matrix is passed as its address and strides.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from llvmlite import binding, ir
from numba import njit, types
from numba.core import cgutils
from numba.core.ccallback import CFunc
from numba.extending import intrinsic

from theano_cwrnn.backend.fast.cache import CodeCache
from theano_cwrnn.backend.fast.pipeline import SelfContained

Matrix: TypeAlias = tuple[int, int, int]  # address, bytes between rows, bytes between columns
MATRIX = types.UniTuple(types.intp, 3)
ABSENT = (np.intp(0),) * 3

_INNER = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
jit = njit(fastmath={"reassoc", "contract"}, **_INNER)  # free to vectorise sums
# Counting references costs an atomic operation a view. These two may not allocate instead.
uncounted = njit(fastmath={"reassoc", "contract"}, _nrt=False, **_INNER)
inlined = njit(fastmath=False, forceinline=True, _nrt=False, **_INNER)
# Pasted into its caller before typing, so that LLVM never works on it alone.
pasted = njit(inline="always")


def packed(arguments: Sequence[str]) -> list[str]:
    """Python passes more than 30 arguments as ``*args``, and Numba cannot paste such a call."""
    if len(arguments) <= 30:
        return list(arguments)
    return [f"({', '.join(arguments[i : i + 30])},)" for i in range(0, len(arguments), 30)]


def from_source(lines: Sequence[str], **names: Any) -> Any:
    """The one function that these lines define. Numba needs arguments spelt out one by one."""
    defined: dict[str, Any] = {}
    exec("\n".join(lines), names, defined)
    (function,) = defined.values()
    return function


def kernel(*parameters: Any) -> Callable[[Any], Any]:
    """Compile a function with these parameter types, for Numba code to call.

    An array may be passed for a `MATRIX`; a vector becomes a matrix of one row.
    """

    def link(function: Any) -> Any:
        name = f"theano_cwrnn_{function.__name__}"
        options = {"error_model": "numpy"}
        compiled: Any = CFunc(function, (parameters, types.void), {}, options, SelfContained)
        compiled._cache = CodeCache("kernels", name)
        compiled.compile()
        binding.add_symbol(name, compiled.address)

        @intrinsic
        def call(_: Any, *arguments: Any) -> Any:
            def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
                given = zip(
                    cgutils.unpack_tuple(builder, values[0]), arguments, parameters, strict=True
                )
                passed = [_convert(context, builder, *argument) for argument in given]
                signature = ir.FunctionType(ir.VoidType(), [value.type for value in passed])
                builder.call(
                    cgutils.get_or_insert_function(builder.module, signature, name), passed
                )

            return types.void(types.StarArgTuple.from_types(arguments)), emit

        call.keep_alive = compiled
        return call

    return link


def _convert(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
    if not isinstance(given, types.Array):
        return context.cast(builder, value, given, wanted)
    array = context.make_array(given)(context, builder, value)
    strides = cgutils.unpack_tuple(builder, array.strides)
    rows = strides[0] if given.ndim == 2 else cgutils.intp_t(0)
    address = builder.ptrtoint(array.data, cgutils.intp_t)
    return cgutils.pack_array(builder, [address, rows, strides[-1]])


@inlined
def at(matrix: Matrix, row: int, column: int) -> int:
    """The address of one element."""
    return matrix[0] + row * matrix[1] + column * matrix[2]
