"""An ONNX graph in the making."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

# The name of what a node works out, or an array that is known already.
Value: TypeAlias = str | NDArray[Any]


class UntranslatableError(Exception):
    """It names an operation that we have no ONNX for."""


@dataclass
class Writer:
    """The body of a loop has its own ``nodes``, and shares the rest with the graph around it."""

    nodes: list[NodeProto] = field(default_factory=list)
    arrays: dict[tuple[Any, ...], TensorProto] = field(default_factory=dict)
    numbers: "count[int]" = field(default_factory=count)
    written: dict[bytes, list[str]] = field(default_factory=dict)

    def body(self) -> "Writer":
        return Writer([], self.arrays, self.numbers)

    def new_name(self) -> str:
        return f"v{next(self.numbers)}"

    def name(self, value: Value) -> str:
        """Equal arrays are stored once."""
        if isinstance(value, str):
            return value
        if (key := (value.dtype, value.shape, value.tobytes())) not in self.arrays:
            self.arrays[key] = numpy_helper.from_array(np.asarray(value), self.new_name())
        return str(self.arrays[key].name)

    def add(self, kind: str, *inputs: Value, **attributes: Any) -> str:
        return self.add_several(kind, 1, *inputs, **attributes)[0]

    def add_several(self, kind: str, outputs: int, *inputs: Value, **attributes: Any) -> list[str]:
        """A node that is there already is not added again."""
        node = helper.make_node(kind, list(map(self.name, inputs)), [], **attributes)
        if (key := node.SerializeToString()) not in self.written:
            self.written[key] = [self.new_name() for _ in range(outputs)]
            node.output.extend(self.written[key])
            self.nodes.append(node)
        return self.written[key]

    def cast(self, value: Value, old: DTypeLike, new: DTypeLike) -> Value:
        if not isinstance(value, str):
            return value.astype(new)
        return value if np.dtype(old) == new else self.add("Cast", value, to=element_type(new))

    def output(self, value: Value, name: str) -> str:
        self.nodes.append(helper.make_node("Identity", [self.name(value)], [name]))
        return name


def whole(*numbers: int) -> NDArray[np.int64]:
    """As ONNX takes axes and sizes."""
    return np.array(numbers, np.int64)


def element_type(dtype: DTypeLike) -> int:
    return int(helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))


def described(name: str, dtype: DTypeLike, shape: list[int | str | None] | None) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, element_type(dtype), shape)
