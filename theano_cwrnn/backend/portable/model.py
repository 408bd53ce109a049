"""A whole ONNX model."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import onnx
from numpy.typing import NDArray
from onnx import helper

from theano_cwrnn.backend.library import Variable
from theano_cwrnn.backend.portable import operations  # noqa: F401  (it registers the rules)
from theano_cwrnn.backend.portable.translation import Translation
from theano_cwrnn.backend.portable.writer import UntranslatableError, Writer, described

OPSET, IR_VERSION = 18, 8


class Port(NamedTuple):
    """An input or an output. A size that varies has a name."""

    variable: Variable
    shape: list[int | str | None]


def to_onnx(
    inputs: Mapping[str, Port], outputs: Mapping[str, Port], arrays: Mapping[Variable, NDArray[Any]]
) -> bytes:
    """``arrays`` are the graph's other inputs. An input that no output needs is left out."""
    writer = Writer()
    translation = Translation(writer, {**arrays, **{p.variable: n for n, p in inputs.items()}})
    for name, port in outputs.items():
        writer.output(translation[port.variable], name)
    read = {name for node in writer.nodes for name in node.input}
    given = [described(n, p.variable.dtype, p.shape) for n, p in inputs.items() if n in read]
    found = [described(n, p.variable.dtype, p.shape) for n, p in outputs.items()]
    graph = helper.make_graph(writer.nodes, "tagger", given, found, list(writer.arrays.values()))
    opsets = [helper.make_opsetid("", OPSET)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
    try:
        onnx.checker.check_model(model, full_check=True)
    except onnx.shape_inference.InferenceError as error:
        raise UntranslatableError(f"this use of an operation: {error}".strip()) from None
    return bytes(model.SerializeToString())
