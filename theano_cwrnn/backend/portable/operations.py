"""Each of the library's operations that our layers use, in ONNX."""

from functools import reduce

import numpy as np
from pytensor.tensor.subtensor import get_idx_list

from theano_cwrnn.backend.library import Apply, Variable
from theano_cwrnn.backend.portable.loops import translate_trace
from theano_cwrnn.backend.portable.translation import Translation, translates
from theano_cwrnn.backend.portable.writer import UntranslatableError, Value, whole

_ARITHMETIC = {
    **{name: name for name in ("Add", "Sub", "Mul", "Mod", "Pow", "Neg", "Abs", "Sqrt")},
    **{name: name for name in ("Exp", "Log", "Tanh", "Softplus")},
    **{"TrueDiv": "Div", "Maximum": "Max", "Minimum": "Min", "AND": "And", "OR": "Or"},
}
_COMPARISONS = {"EQ": "Equal", "GT": "Greater", "LT": "Less"}
_COMPARISONS |= {"GE": "GreaterOrEqual", "LE": "LessOrEqual"}
_FAR = np.iinfo(np.int64).max


@translates("Elemwise")
def _elementwise(t: Translation, node: Apply) -> Value:
    name, dtype = type(node.op.scalar_op).__name__, node.outputs[0].dtype
    if name in _COMPARISONS or name == "NEQ":
        common = np.result_type("int32", *(each.dtype for each in node.inputs)).name
        found = t.add(_COMPARISONS.get(name, "Equal"), *(t.typed(x, common) for x in node.inputs))
        return t.add("Not", found) if name == "NEQ" else found
    if name == "Switch":
        condition, *choices = node.inputs
        return t.add("Where", t.typed(condition, "bool"), *(t.typed(x, dtype) for x in choices))
    if name == "Second":
        return t.add("Expand", t.typed(node.inputs[1], dtype), t.add("Shape", t[node.inputs[0]]))
    first, *others = (t.typed(each, dtype) for each in node.inputs)
    if name == "Cast":
        return first
    if name == "Sqr":
        return t.add("Mul", first, first)
    if name == "Sigmoid":
        return t.add("Sigmoid", first)
    if name == "Clip":
        return t.add("Min", t.add("Max", first, others[0]), others[1])
    if name in ("IntDiv", "Mod") and dtype.startswith("float"):
        raise UntranslatableError(f"{name} of floats")
    if name == "IntDiv":  # ONNX's rounds towards zero
        return t.add("Div", t.add("Sub", first, t.add("Mod", first, *others)), *others)
    if name not in _ARITHMETIC:
        raise UntranslatableError(name)
    kind = _ARITHMETIC[name]
    return reduce(lambda a, b: t.add(kind, a, b), others, first) if others else t.add(kind, first)


@translates("Dot")
def _product(t: Translation, node: Apply) -> Value:
    return t.add("MatMul", *(t.typed(each, node.outputs[0].dtype) for each in node.inputs))


@translates("Sum", "Max", "Min")
def _reduction(t: Translation, node: Apply) -> Value:
    (x,), axes = node.inputs, node.op.axis
    axes = whole(*(range(x.ndim) if axes is None else axes))
    kind = f"Reduce{type(node.op).__name__}"
    return t.add(kind, t.typed(x, node.outputs[0].dtype), axes, keepdims=0)


@translates("Argmax")
def _argmax(t: Translation, node: Apply) -> Value:
    return t.add("ArgMax", t[node.inputs[0]], axis=_only_axis(node), keepdims=0)


@translates("LogSoftmax", "Softmax")
def _softmax(t: Translation, node: Apply) -> Value:
    return t.add(type(node.op).__name__, t[node.inputs[0]], axis=_only_axis(node))


@translates("ScalarFromTensor", "TensorFromScalar", "DisconnectedGrad", "SpecifyShape")
def _unchanged(t: Translation, node: Apply) -> Value:
    return t[node.inputs[0]]


@translates("Shape")
def _shape(t: Translation, node: Apply) -> Value:
    return t.add("Shape", t[node.inputs[0]])


@translates("MakeVector")
def _vector(t: Translation, node: Apply) -> Value:
    return t.writer.cast(t.sizes(node.inputs), "int64", node.outputs[0].dtype)


@translates("ARange")
def _range(t: Translation, node: Apply) -> Value:
    return t.add("Range", *(t.typed(each, node.op.dtype) for each in node.inputs))


@translates("Alloc")
def _filled(t: Translation, node: Apply) -> Value:
    return t.add("Expand", t[node.inputs[0]], t.sizes(node.inputs[1:]))


@translates("Reshape")
def _reshape(t: Translation, node: Apply) -> Value:
    return t.add("Reshape", t[node.inputs[0]], t.typed(node.inputs[1], "int64"), allowzero=1)


@translates("DimShuffle")
def _shuffle(t: Translation, node: Apply) -> Value:
    x, order = t[node.inputs[0]], node.op.new_order
    kept = [axis for axis in order if axis != "x"]
    if dropped := [axis for axis in range(node.inputs[0].ndim) if axis not in kept]:
        x = t.add("Squeeze", x, whole(*dropped))
    if kept != sorted(kept):
        x = t.add("Transpose", x, perm=list(map(sorted(kept).index, kept)))
    added = [place for place, axis in enumerate(order) if axis == "x"]
    return t.add("Unsqueeze", x, whole(*added)) if added else x


@translates("Join")
def _join(t: Translation, node: Apply) -> Value:
    axis, parts = _axis_and_others(t, node, 0)
    return t.add("Concat", *(t.typed(each, node.outputs[0].dtype) for each in parts), axis=axis)


@translates("Split")
def _split(t: Translation, node: Apply) -> list[Value]:
    (axis, (x, sizes)), parts = _axis_and_others(t, node, 1), len(node.outputs)
    if sizes.owner and len(sizes.owner.inputs) == parts and len(set(sizes.owner.inputs)) == 1:
        return [*t.writer.add_several("Split", parts, t[x], axis=axis, num_outputs=parts)]
    return [*t.writer.add_several("Split", parts, t[x], t.typed(sizes, "int64"), axis=axis)]


@translates("Subtensor", "AdvancedSubtensor", "AdvancedSubtensor1")
def _indexed(t: Translation, node: Apply) -> Value:
    if (trace := translate_trace(t, node)) is not None:
        return trace
    whole_axes = getattr(node.op, "idx_list", None)
    indices = get_idx_list(node.inputs, whole_axes) if whole_axes else node.inputs[1:]
    picks = [index for index in indices if not isinstance(index, slice)]
    if any(p.dtype == "bool" or (p.ndim and len(picks) > 1) for p in picks):
        raise UntranslatableError("indexing by a mask, or by an array and another index")
    x = t[node.inputs[0]]
    for axis, index in reversed(list(enumerate(indices))):
        x = _sliced(t, x, axis, index) if isinstance(index, slice) else _picked(t, x, axis, index)
    return x


@translates("Convolve2d")
def _wide_convolution(t: Translation, node: Apply) -> Value:
    """ONNX's does not flip its kernel."""
    x, kernel, is_full = (t[each] for each in node.inputs)
    if isinstance(kernel, str) or isinstance(is_full, str) or not is_full:
        raise UntranslatableError("this convolution")
    pads, axes = [size - 1 for size in kernel.shape] * 2, whole(0, 1)
    wide = t.add("Conv", t.add("Unsqueeze", x, axes), kernel[None, None, ::-1, ::-1], pads=pads)
    return t.add("Squeeze", wide, axes)


def _sliced(t: Translation, x: Value, axis: int, part: slice) -> Value:
    if part == slice(None):
        return x
    if part.step is not None and not t.is_known(part.step):
        raise UntranslatableError("a step that depends on the sentence")
    step = 1 if part.step is None else int(t[part.step])
    ends = (0, _FAR) if step > 0 else (-1, -_FAR)
    bounds = (
        own if own is not None else end
        for own, end in zip((part.start, part.stop), ends, strict=True)
    )
    return t.add("Slice", x, *(t.sizes([each]) for each in bounds), whole(axis), whole(step))


def _picked(t: Translation, x: Value, axis: int, index: Variable) -> Value:
    """A pretrained table holds small whole numbers, and so takes a quarter of the room."""
    places = t.typed(index, "int64")
    if (
        not isinstance(x, str)
        and x.dtype == "float32"
        and np.array_equal(x, x.round().clip(-127, 127))
    ):
        picked = t.add("Gather", x.astype(np.int8), places, axis=axis)
        return t.writer.cast(picked, "int8", "float32")
    return t.add("Gather", x, places, axis=axis)


def _only_axis(node: Apply) -> int:
    axes = np.atleast_1d(range(node.inputs[0].ndim) if node.op.axis is None else node.op.axis)
    if len(axes) > 1:
        raise UntranslatableError(str(node.op))
    return int(axes[0])


def _axis_and_others(t: Translation, node: Apply, place: int) -> tuple[int, list[Variable]]:
    """Earlier releases of PyTensor give the axis as the input at this place."""
    inputs = list(node.inputs)
    return node.op.axis if hasattr(node.op, "axis") else int(t[inputs.pop(place)]), inputs
