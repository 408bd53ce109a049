"""SIMD vectors of float32 for Numba.

Left to itself, LLVM will not keep a tile of a matrix product in registers. Addresses are plain
integers, and `count` says how many lanes are real, so that no row needs padding.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic, models, register_model

_, _, _FEATURES = cpu_target.target_context.codegen().magic_tuple()
# Four rows of WIDE sums, and four by four of NARROW ones, should fit in the registers.
WIDE, NARROW = (64, 16) if "+avx512f" in _FEATURES else (16, 8)

_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_FAST = ("contract",)


class Lanes(types.Type):
    """The Numba type of a vector."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.ir = ir.VectorType(_FLOAT, width)
        super().__init__(f"Lanes{width}")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, lanes.ir)


def _shuffle(builder: Any, first: Any, second: Any, picks: Any) -> Any:
    picks = list(picks)
    return builder.shuffle_vector(first, second, ir.VectorType(_INT, len(picks))(picks))


def _splat(builder: Any, value: Any, width: int) -> Any:
    vector = builder.insert_element(ir.VectorType(value.type, width)(None), value, _INT(0))
    return _shuffle(builder, vector, vector, [0] * width)


def _first_lanes(builder: Any, count: Any, width: int) -> Any:
    counts = _splat(builder, builder.trunc(count, _INT), width)
    return builder.icmp_signed("<", counts.type(list(range(width))), counts)


def _masked(builder: Any, name: str, returns: Any, arguments: list[Any]) -> Any:
    signature = ir.FunctionType(returns, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.masked.{name}.p0")
    return builder.call(function, arguments)


def _load(builder: Any, vector: Any, code: str, address: Any, count: Any) -> Any:
    pointer = builder.inttoptr(address, vector.as_pointer())
    arguments = [pointer, _INT(1), _first_lanes(builder, count, vector.count), vector(None)]
    return _masked(builder, f"load.v{vector.count}{code}", vector, arguments)


def _flags(builder: Any, width: int, address: Any, count: Any) -> Any:
    flags = _load(builder, ir.VectorType(ir.IntType(8), width), "i8", address, count)
    return builder.icmp_unsigned("!=", flags, flags.type(None))


def _any(builder: Any, flags: Any) -> Any:
    bits = builder.bitcast(flags, ir.IntType(flags.type.count))
    return builder.icmp_unsigned("!=", bits, bits.type(0))


@intrinsic(prefer_literal=True)
def zeros(_: Any, width: Any) -> Any:
    """A vector of zeros. Its type tells `load` how wide to be."""
    lanes = Lanes(width.literal_value)
    return lanes(width), lambda *_: lanes.ir(None)


@intrinsic
def scalar_at(_: Any, address: Any) -> Any:
    """The one float at an address."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.load(builder.inttoptr(values[0], _FLOAT.as_pointer()))

    return types.float32(types.intp), emit


@intrinsic
def load(_: Any, like: Any, address: Any, count: Any) -> Any:
    """``count`` floats from an address; the other lanes are zero."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return _load(builder, like.ir, "f32", *values[1:])

    return like(like, types.intp, types.intp), emit


@intrinsic
def store(_: Any, vector: Any, address: Any, count: Any) -> Any:
    """Write the first ``count`` lanes."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> None:
        pointer = builder.inttoptr(values[1], vector.ir.as_pointer())
        arguments = [values[0], pointer, _INT(1), _first_lanes(builder, values[2], vector.width)]
        _masked(builder, f"store.v{vector.width}f32", ir.VoidType(), arguments)

    return types.void(vector, types.intp, types.intp), emit


@intrinsic
def any_flag(_: Any, address: Any, count: Any) -> Any:
    """Whether one of ``count`` booleans, `WIDE` at most, is true."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return _any(builder, _flags(builder, WIDE, *values))

    return types.boolean(types.intp, types.intp), emit


@intrinsic
def keep_where(_: Any, vector: Any, address: Any, count: Any) -> Any:
    """Zero the lanes whose boolean, at an address, is false."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        kept = _flags(builder, vector.width, *values[1:])
        return builder.select(kept, values[0], vector.ir(None))

    return vector(vector, types.intp, types.intp), emit


@intrinsic
def multiply_add(_: Any, factor: Any, vector: Any, total: Any) -> Any:
    """``factor * vector + total``, where the factor is a float or a vector."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        left = values[0] if factor == vector else _splat(builder, values[0], vector.width)
        return builder.fadd(builder.fmul(left, values[1], flags=_FAST), values[2], flags=_FAST)

    return vector(factor, vector, total), emit


@intrinsic
def any_nonzero(_: Any, vector: Any) -> Any:
    """Whether some lane is not zero. NaN counts, so that divergence spreads and shows."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return _any(builder, builder.fcmp_unordered("!=", values[0], vector.ir(None)))

    return types.boolean(vector), emit


@intrinsic
def totals(_: Any, first: Any, second: Any, third: Any, fourth: Any) -> Any:
    """The sums of four vectors, as one vector of four."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        def add_neighbours(left: Any, right: Any, width: int) -> Any:
            evens, odds = (_shuffle(builder, left, right, range(i, width, 2)) for i in (0, 1))
            return builder.fadd(evens, odds)

        both = 2 * first.width
        halves = add_neighbours(*values[:2], both), add_neighbours(*values[2:], both)
        sums = add_neighbours(*halves, both)
        while sums.type.count > 4:
            sums = add_neighbours(sums, sums, sums.type.count)
        return sums

    return Lanes(4)(first, second, third, fourth), emit
