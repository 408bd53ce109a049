"""Cutting columns into equal parts and joining them, as dense copies that later loops vectorise."""

from typing import Any

import numpy as np
from pytensor.gradient import DisconnectedType
from pytensor.graph import Apply
from pytensor.tensor.basic import Join, MakeVector, Split

from theano_cwrnn.backend.fast.linking import from_source, jit, uncounted
from theano_cwrnn.backend.fast.operation import NumbaOp, made_by
from theano_cwrnn.backend.library import EQUAL_PARTS, T, Variable


@uncounted
def _move(source: Any, start: int, target: Any, offset: int, width: int) -> None:
    left, right = np.uintp(start), np.uintp(offset)  # unsigned, so that nothing wraps around
    if source.ndim == 1:
        for j in range(np.uintp(width)):
            target[right + j] = source[left + j]
    else:
        for i in range(len(source)):
            for j in range(np.uintp(width)):
                target[i, right + j] = source[i, left + j]


@jit
def _part(whole: Any, number: int, parts: int) -> Any:
    width, extra = divmod(whole.shape[-1], parts)
    if extra:
        raise ValueError("The columns do not divide into equal parts.")
    part = np.empty((*whole.shape[:-1], width), whole.dtype)
    _move(whole, number * width, part, 0, width)
    return part


@jit
def _place(part: Any, whole: Any, number: int, parts: int) -> None:
    if (*part.shape[:-1], part.shape[-1] * parts) != whole.shape:
        raise ValueError("The parts to join differ in shape.")
    _move(part, 0, whole, number * part.shape[-1], part.shape[-1])


class SplitColumns(NumbaOp):
    """`backend.split`."""

    __props__ = ("parts",)

    def __init__(self, parts: int) -> None:
        self.parts = parts

    def make_node(self, whole: Variable) -> Apply:
        return Apply(self, [whole], [_like(whole) for _ in range(self.parts)])

    def pullback(self, _: Any, parts: Any, gradients: Any) -> list[Variable]:
        unused = (isinstance(gradient.type, DisconnectedType) for gradient in gradients)
        given = zip(unused, parts, gradients, strict=True)
        return [JoinColumns()(*(T.zeros_like(p) if zero else s for zero, p, s in given))]

    def jitted(self, node: Apply) -> Any:
        parts = "".join(f"part(whole, {i}, {self.parts}), " for i in range(self.parts))
        return jit(from_source(["def split(whole):", f"    return {parts}"], part=_part))


class JoinColumns(NumbaOp):
    """`backend.join`."""

    __props__ = ()

    def make_node(self, *parts: Variable) -> Apply:
        return Apply(self, list(parts), [_like(parts[0])])

    def pullback(self, parts: Any, _: Any, gradients: Any) -> list[Variable]:
        return list(SplitColumns(len(parts))(gradients[0]))

    def jitted(self, node: Apply) -> Any:
        n = len(node.inputs)
        lines = [
            f"def join({', '.join(f'in{i}' for i in range(n))}):",
            f"    whole = np.empty((*in0.shape[:-1], {n} * in0.shape[-1]), in0.dtype)",
            *(f"    place(in{i}, whole, {i}, {n})" for i in range(n)),
            "    return whole",
        ]
        return jit(from_source(lines, np=np, place=_place))


def use_columns(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
    """Swap in the operations above where `backend.split` or `backend.join` made the node."""
    if isinstance(node.op, Join) and node.outputs[0].name == EQUAL_PARTS:
        return [JoinColumns()(*(part for part in inputs if part.ndim))]
    widths = inputs[-1] if isinstance(node.op, Split) else None
    if widths is not None and made_by(widths, MakeVector) and len(set(widths.owner.inputs)) == 1:
        return list(SplitColumns(len(node.outputs))(inputs[0]))
    return None


def _like(variable: Variable) -> Variable:
    return T.tensor(dtype=variable.dtype, shape=(None,) * variable.ndim)
