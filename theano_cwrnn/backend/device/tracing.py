"""A symbolic graph as a JAX function, through PyTensor's own translation of each operation.

JAX needs static shapes, and our graphs take their sizes as inputs. So sizes are worked out in
NumPy as the graph is traced, and one symbolic gradient serves every shape.
"""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from pytensor.graph import Apply, Constant
from pytensor.tensor.shape import Shape, Shape_i
from scipy.fft import next_fast_len

from theano_cwrnn.backend.fast.convolutions import Correlation, WideConvolution, use_convolution
from theano_cwrnn.backend.fast.loop_gradients import DifferentiableLoop
from theano_cwrnn.backend.fast.loops import Loop
from theano_cwrnn.backend.fast.operation import NumbaOp
from theano_cwrnn.backend.fast.products import Product, ProductTransposed, use_products
from theano_cwrnn.backend.fast.scans import use_loops
from theano_cwrnn.backend.graph import Graph, differentiate, rebuild
from theano_cwrnn.backend.library import Variable, io_toposort

_users_choice = jax.config.jax_enable_x64
from pytensor.link.jax.dispatch import jax_funcify  # noqa: E402

jax.config.update("jax_enable_x64", _users_choice)  # that import sets it for the whole process


def derive(graph: Graph) -> list[Variable]:
    """The graph's results, with a weight's gradient left to one product after its loop."""

    def rule(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
        return use_products(node, inputs) or use_convolution(node, inputs)

    loops = use_loops(rule, DifferentiableLoop if graph.updates else Loop)
    return differentiate(rebuild(rebuild(graph.results, rule), loops))


def trace(results: Sequence[Variable], given: Mapping[Variable, Any]) -> list[Any]:
    """The results' values. A given value that decides a shape must be a NumPy array."""
    values = dict(given)

    def value(variable: Variable) -> Any:
        return variable.data if isinstance(variable, Constant) else values[variable]

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Explicitly requested dtype")  # 64 bits become 32
        warnings.filterwarnings("ignore", "Skipping .* as JAX tracing would remove it")
        for node in io_toposort(list(given), results):
            outputs = _apply(node, [value(variable) for variable in node.inputs])
            values.update(zip(node.outputs, outputs, strict=True))
    return [value(result) for result in results]


def _apply(node: Apply, inputs: list[Any]) -> list[Any]:
    known = [isinstance(value, np.ndarray | np.generic) for value in inputs]
    whole = not any(output.dtype.startswith("float") for output in node.outputs)
    foldable = all(known) and whole and not isinstance(node.op, NumbaOp)
    if foldable or isinstance(node.op, Shape | Shape_i):
        cells: list[list[Any]] = [[None] for _ in node.outputs]
        node.op.perform(node, inputs, cells)
        return [cell[0] for cell in cells]
    # PyTensor's translations look in the node for the sizes that they need.
    operands = [
        old.type.make_constant(value) if is_known else old
        for old, value, is_known in zip(node.inputs, inputs, known, strict=True)
    ]
    fixed = Apply(node.op, operands, [output.type() for output in node.outputs])
    first, *rest = inputs if whole else map(_unwrapped, inputs)
    outputs = jax_funcify(node.op, node=fixed)(jnp.asarray(first) if first.ndim else first, *rest)
    outputs = outputs if isinstance(outputs, list | tuple) else [outputs]
    return [jnp.asarray(new, old.dtype) for new, old in zip(outputs, node.outputs, strict=True)]


def _unwrapped(value: Any) -> Any:
    """JAX 0.10 would cut a factor such as 2**32 - 1 to 32 bits, and make it -1."""
    large = value.dtype == np.int64 and np.any(np.abs(value) >= 2**31)
    return value.astype(np.float32) if large else value


@jax_funcify.register(Loop)
def _loop(op: Loop, **_: Any) -> Any:
    def loop(*inputs: Any) -> Any:
        step = op.step
        sequences, first, invariants = step.split(inputs)

        def turn(state: list[Any], items: list[Any]) -> Any:
            given = dict(zip(step.inputs, [*items, *state, *invariants], strict=True))
            results = trace(step.results, given)
            return results[: len(state)], results

        return jax.lax.scan(turn, first, sequences, reverse=op.backwards)[1]

    return loop


@jax_funcify.register(Product)
def _product(*_: Any, **__: Any) -> Any:
    return lambda a, b, *wanted: a @ b  # a device gains nothing by skipping entries


@jax_funcify.register(ProductTransposed)
def _product_transposed(*_: Any, **__: Any) -> Any:
    return lambda a, b: jnp.inner(a, b)


@jax_funcify.register(WideConvolution)
def _wide_convolution(*_: Any, **__: Any) -> Any:
    return _convolve


@jax_funcify.register(Correlation)
def _correlation(*_: Any, **__: Any) -> Any:
    def correlate(big: Any, small: Any) -> Any:
        rows, columns = (slice(s - 1, b) for s, b in zip(small.shape, big.shape, strict=True))
        return _convolve(big, small[::-1, ::-1], big.shape)[rows, columns]

    return correlate


def _convolve(a: Any, b: Any, shape: Sequence[int] = ()) -> Any:
    """By FFT. What falls outside a given ``shape`` wraps around."""
    rows, columns = shape or np.add(a.shape, b.shape) - 1
    size = [next_fast_len(int(length), real=True) for length in (rows, columns)]
    return jnp.fft.irfft2(jnp.fft.rfft2(a, size) * jnp.fft.rfft2(b, size), size)[:rows, :columns]
