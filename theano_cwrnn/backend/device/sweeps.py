"""Running one graph for many networks at once, over all their spans in one device call."""

from collections.abc import Hashable, Sequence
from functools import partial
from threading import Lock
from typing import Any

import jax
import numpy as np
from numpy.typing import NDArray
from pytensor.graph.basic import equal_computations

from theano_cwrnn.backend.device import hardware
from theano_cwrnn.backend.device.lockstep import Arrays, Step, in_lockstep
from theano_cwrnn.backend.device.rectangles import Call, filled, schedule
from theano_cwrnn.backend.device.tracing import derive
from theano_cwrnn.backend.graph import Graph


class Sweep:
    """A padded graph on a device. Called, it is a `Program`; `together` runs many calls as one."""

    def __init__(self, graph: Graph, handle: Any) -> None:
        self.graph, self.handle, self.results = graph, handle, tuple(derive(graph))
        self.inputs = (*graph.per_word, *graph.shared)
        self.columns = [v.name for v in graph.per_word if v.name != "batch_size"]
        self.schedule = partial(schedule, interleaved=len(self.columns) < len(graph.per_word))
        self.updated = tuple(variable.name for variable in graph.updates)
        fixed = [variable for variable in graph.shared if variable not in graph.updates]
        self.sizes = [v.name for v in fixed if v.ndim == 0 and v.dtype.startswith("int")]
        self.fixed = [v.name for v in fixed if v.name not in self.sizes]
        # JAX keeps compiled code as long as its function lives, so each sweep has its own.
        self.step = jax.jit(partial(Step.take), static_argnums=(0, 1))
        self.sweep = jax.jit(partial(in_lockstep), static_argnums=(0, 1), donate_argnums=2)
        self._widths: dict[Hashable, set[int]] = {}
        self._turn = Lock()  # an ensemble's members call from threads of their own

    def runs(self, graph: Graph) -> bool:
        """Whether another network's graph is this one."""
        inputs, ours = [*graph.per_word, *graph.shared], list(self.inputs)
        alike = [(v.name, v.type) for v in inputs] == [(v.name, v.type) for v in ours]
        alike = alike and len(graph.results) == len(self.results)
        return alike and equal_computations(graph.results, self.graph.results, inputs, ours)

    def shape_of(self, call: Call) -> Hashable:
        """Equal for calls that can run together."""
        rows = [call.arrays[name].shape[1:] for name in self.columns]
        shared = [call.arrays[name].shape for name in (*self.updated, *self.fixed)]
        return *rows, *shared, self._step([call]).sizes

    def __call__(self, spans: NDArray[np.int64], arrays: Any) -> list[NDArray[Any]]:
        with self._turn:
            return self.together([Call(spans, arrays)])[0]

    def together(self, calls: Sequence[Call]) -> list[list[NDArray[Any]]]:
        """Each call's outputs. Its updates are written into its arrays."""
        with hardware.in_float32(self.handle):
            most = max(1, hardware.memory_budget(self.handle) // self._bytes_each(calls))
            parts = [calls[first : first + most] for first in range(0, len(calls), most)]
            return [outputs for part in parts for outputs in self._run(part, most)]

    def _run(self, calls: Sequence[Call], most: int) -> list[list[NDArray[Any]]]:
        # When a few networks have finished, repeating one is cheaper than compiling again.
        compiled = self._widths.setdefault(self.shape_of(calls[0]), set())
        near = compiled.intersection(range(len(calls), min(2 * len(calls), most + 1)))
        compiled.add(width := min(near, default=len(calls)))
        lanes = [*calls, *[calls[0]] * (width - len(calls))]
        rectangles, choices, places = self.schedule(lanes)
        arguments = map(partial(self._arguments, max(call.words for call in calls)), lanes)
        stacked = jax.tree.map(lambda *arrays: np.stack(arrays), *arguments)
        results = self.sweep(self._step(calls), rectangles, *stacked, places, choices)
        state, outputs = jax.device_get(results)
        for lane, call in enumerate(calls):
            for name in self.updated:
                call.arrays[name][...] = state[name][lane]
        typed = list(zip(outputs, self.graph.outputs, strict=True))
        return [
            [output[lane, : call.words].astype(variable.dtype) for output, variable in typed]
            for lane, call in enumerate(calls)
        ]

    def _bytes_each(self, calls: Sequence[Call]) -> int:
        """A generous guess at one call's memory: as if nothing in a step were freed or fused."""
        rectangles, _, places = self.schedule(calls)
        arguments = self._arguments(max(call.words for call in calls), calls[0])
        largest = max(rectangles, key=np.prod)
        traced = self.step.trace(self._step(calls), largest, *arguments, places[0, 0])
        made = [variable.aval for eqn in traced.jaxpr.eqns for variable in eqn.outvars]
        rows = len(arguments[2]["words"])
        outputs = sum(rows * out.size // out.shape[0] for out in traced.out_info[1])
        return int(4 * (outputs + sum(a.size for a in [*made, *jax.tree.leaves(arguments)])))

    def _step(self, calls: Sequence[Call]) -> Step:
        sizes = tuple((name, int(calls[0].arrays[name])) for name in self.sizes)
        may_idle = len({len(call.spans) for call in calls}) > 1
        return Step(self.inputs, self.results, self.updated, sizes, may_idle)

    def _arguments(self, words: int, call: Call) -> tuple[Arrays, Arrays, Arrays]:
        state, fixed = ({n: call.arrays[n] for n in names} for names in (self.updated, self.fixed))
        return state, fixed, {name: filled(name, call.arrays[name], words) for name in self.columns}
