"""Running one graph for many networks at once, over all their spans in one device call."""

from collections.abc import Hashable, Sequence
from functools import partial
from threading import Lock
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray
from pytensor.graph.basic import equal_computations

from theano_cwrnn.backend.device import hardware
from theano_cwrnn.backend.device.rectangles import Call, Rectangle, schedule, with_filler
from theano_cwrnn.backend.device.tracing import derive, trace
from theano_cwrnn.backend.graph import Graph

Arrays: TypeAlias = dict[str, Any]
Sizes: TypeAlias = tuple[tuple[str, int], ...]


class Sweep:
    """A padded graph on a device. Called, it is a `Program`; `together` runs many calls as one."""

    def __init__(self, graph: Graph, handle: Any) -> None:
        self.graph, self.handle, self.results = graph, handle, derive(graph)
        self.inputs = [*graph.per_word, *graph.shared]
        self.columns = [v.name for v in graph.per_word if v.name != "abreast"]
        self.interleaved = len(self.columns) < len(graph.per_word)
        self.updated = [variable.name for variable in graph.updates]
        fixed = [variable for variable in graph.shared if variable not in graph.updates]
        self.sizes = [v.name for v in fixed if v.ndim == 0 and v.dtype.startswith("int")]
        self.fixed = [v.name for v in fixed if v.name not in self.sizes]
        self.step = jax.jit(self._step, static_argnums=(0, 1))
        self.sweep = jax.jit(self._sweep, static_argnums=(0, 1), donate_argnums=2)
        self._widths: dict[Hashable, set[int]] = {}
        self._turn = Lock()  # an ensemble's members call from threads of their own

    def runs(self, graph: Graph) -> bool:
        """Whether another network's graph is this one."""
        inputs = [*graph.per_word, *graph.shared]
        alike = [(v.name, v.type) for v in inputs] == [(v.name, v.type) for v in self.inputs]
        alike = alike and len(graph.results) == len(self.results)
        return alike and equal_computations(graph.results, self.graph.results, inputs, self.inputs)

    def shape_of(self, call: Call) -> Hashable:
        """Equal for calls that can run together."""
        shapes = tuple(call.arrays[variable.name].shape for variable in self.inputs)
        return len(call.spans), shapes, self._sizes(call)

    def __call__(self, spans: NDArray[np.int64], arrays: Any) -> list[NDArray[Any]]:
        with self._turn:
            return self.together([Call(spans, arrays)])[0]

    def together(self, calls: Sequence[Call]) -> list[list[NDArray[Any]]]:
        """Each call's outputs. Its updates are written into its arrays."""
        rectangles = schedule(calls, interleaved=self.interleaved).rectangles
        with hardware.in_float32(self.handle):
            each = self._bytes(calls[0], max(rectangles, key=np.prod))
            most = max(1, hardware.memory_budget(self.handle) // each)
            parts = [calls[first : first + most] for first in range(0, len(calls), most)]
            return [outputs for part in parts for outputs in self._run(part)]

    def _run(self, calls: Sequence[Call]) -> list[list[NDArray[Any]]]:
        # When a few networks have finished, repeating one is cheaper than compiling again.
        compiled = self._widths.setdefault(self.shape_of(calls[0]), set())
        width = min((n for n in compiled if len(calls) <= n < 2 * len(calls)), default=len(calls))
        compiled.add(width)
        lanes = [*calls, *[calls[0]] * (width - len(calls))]
        rectangles, choices, places = schedule(lanes, interleaved=self.interleaved)
        stacked = jax.tree.map(lambda *arrays: np.stack(arrays), *map(self._arguments, lanes))
        results = self.sweep(self._sizes(calls[0]), rectangles, *stacked, places, choices)
        state, outputs = jax.device_get(results)
        for lane, call in enumerate(calls):
            for name in self.updated:
                call.arrays[name][...] = state[name][lane]
        return [
            [out[lane, :-1].astype(v.dtype) for out, v in zip(outputs, self.results, strict=False)]
            for lane in range(len(calls))
        ]

    def _sweep(
        self,
        sizes: Sizes,
        rectangles: Sequence[Rectangle],
        state: Arrays,
        fixed: Arrays,
        columns: Arrays,
        places: Any,
        choices: Any,
    ) -> Any:
        def step(rectangle: Rectangle, state: Arrays, i: Any) -> Any:
            return jax.vmap(partial(self.step, sizes, rectangle))(state, fixed, columns, places[:, i])

        def advance(rectangle: Rectangle, now: Any) -> Any:
            i, state, outputs = now
            state, values, rows = step(rectangle, state, i)
            put = jax.vmap(lambda output, rows, value: output.at[rows].set(value))
            return i + 1, state, [put(o, rows, v) for o, v in zip(outputs, values, strict=True)]

        # A loop for each rectangle, since a switch among them would copy the weights each step.
        def advance_each(now: Any) -> Any:
            for number, rectangle in enumerate(rectangles):
                fits = jnp.append(choices == number, False)
                now = jax.lax.while_loop(partial(_holds, fits), partial(advance, rectangle), now)
            return now

        _, values, _ = jax.eval_shape(partial(step, rectangles[0]), state, 0)
        outputs = [jnp.zeros(columns["words"].shape + v.shape[2:], v.dtype) for v in values]
        start = (0, state, outputs)
        return jax.lax.while_loop(lambda now: now[0] < len(choices), advance_each, start)[1:]

    def _step(
        self,
        sizes: Sizes,
        rectangle: Rectangle,
        state: Arrays,
        fixed: Arrays,
        columns: Arrays,
        place: Any,
    ) -> Any:
        """One network on one span: its new state, its outputs, and the rows that they are for."""
        start, length, abreast = place
        word, sentence = np.indices(rectangle).reshape(2, -1)
        present = (word < length) & (sentence < abreast)
        rows = jnp.where(present, start + word * abreast + sentence, len(columns["words"]) - 1)
        known = dict(sizes) | {"abreast": np.full(len(rows), rectangle.abreast)}
        arrays = state | fixed | {name: column[rows] for name, column in columns.items()}
        given = {
            v: np.asarray(known[v.name], v.dtype) if v.name in known else arrays[v.name]
            for v in self.inputs
        }
        results, n = trace(self.results, given), len(self.graph.outputs)
        return dict(zip(self.updated, results[n:], strict=True)), results[:n], rows

    def _bytes(self, call: Call, rectangle: Rectangle) -> int:
        """A generous guess at one call's memory: as if nothing in a step were freed or fused."""
        arguments = (*self._arguments(call), np.zeros(3, np.int32))
        traced = self.step.trace(self._sizes(call), rectangle, *arguments)
        made = [variable.aval for eqn in traced.jaxpr.eqns for variable in eqn.outvars]
        rows = len(call.arrays["words"])
        outputs = sum(rows * out.size // out.shape[0] for out in traced.out_info[1])
        return int(4 * (outputs + sum(a.size for a in [*made, *jax.tree.leaves(arguments)])))

    def _sizes(self, call: Call) -> Sizes:
        return tuple((name, int(call.arrays[name])) for name in self.sizes)

    def _arguments(self, call: Call) -> tuple[Arrays, Arrays, Arrays]:
        state, fixed = ({n: call.arrays[n] for n in names} for names in (self.updated, self.fixed))
        return state, fixed, {name: with_filler(name, call.arrays[name]) for name in self.columns}


def _holds(flags: Any, now: Any) -> Any:
    return flags[now[0]]
