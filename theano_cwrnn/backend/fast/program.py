"""A graph compiled into one Numba loop over sentences, and kept on disk."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock
from numpy.typing import NDArray

# Cached code calls the kernels by name, so they must be linked first.
from theano_cwrnn.backend.fast import fourier_kernel, product_kernels, transposed_kernel  # noqa: F401
from theano_cwrnn.backend.fast.arrays import borrow, buffer_of, copy
from theano_cwrnn.backend.fast.cache import CodeCache, digest
from theano_cwrnn.backend.fast.linking import from_source, packed
from theano_cwrnn.backend.fast.pipeline import SelfContained
from theano_cwrnn.backend.graph import Graph
from theano_cwrnn.backend.interrupts import stop_if_abandoned
from theano_cwrnn.backend.library import Variable, graph_inputs, io_toposort

# Compiled code cannot see Ctrl-C, so it returns after a budget of words, which doubles while quick.
FIRST_BUDGET, QUICK_SECONDS = 256, 0.05

# LLVM never frees machine code, so a process loads each graph's only once.
_sweeps: dict[str, Any] = {}


class FastProgram:
    """The graph is its own cache key, so a warm start neither rewrites nor compiles."""

    def __init__(self, graph: Graph) -> None:
        self.names = [variable.name for variable in [*graph.per_word, *graph.shared]]
        self.no_outputs = [np.zeros((0,) * v.ndim, v.dtype) for v in graph.outputs]
        key = digest(
            _describe([*graph.per_word, *graph.updates, *graph.results]), len(graph.updates)
        )
        with global_compiler_lock:
            if key not in _sweeps:
                _sweeps[key] = _load_or_compile(graph, key)
        self.sweep, self.budget = _sweeps[key], FIRST_BUDGET

    def __call__(
        self, spans: NDArray[np.int64], arrays: Mapping[str, NDArray[Any]]
    ) -> list[NDArray[Any]]:
        inputs = [arrays[name] for name in self.names]
        outputs = self.no_outputs.copy()
        while len(spans):
            stop_if_abandoned()
            began = time.perf_counter()
            done, made = self.sweep(spans, self.budget, *outputs, *inputs)
            for i, (shape, buffer) in enumerate(made):
                if not len(outputs[i]):
                    outputs[i] = np.ndarray(shape, outputs[i].dtype, buffer)
            spans = spans[done:]
            if len(spans) and time.perf_counter() - began < QUICK_SECONDS:
                self.budget *= 2
        return outputs


def _load_or_compile(graph: Graph, key: str) -> Any:
    arrays = [*graph.outputs, *graph.per_word, *graph.shared]
    signature = (
        numba.int64[:, ::1],
        numba.int64,
        *(numba.types.Array(numba.from_dtype(np.dtype(v.dtype)), v.ndim, "C") for v in arrays),
    )
    names = {"np": np, "borrow": borrow, "buffer_of": buffer_of, "copy": copy}
    function = from_source(_sweep_source(graph, f"sweep_{key}"), __name__=__name__, **names)
    sweep = numba.njit(function, nogil=True, no_cfunc_wrapper=True, pipeline_class=SelfContained)
    sweep._cache = cache = CodeCache("graphs", key)

    def load() -> bool:
        if compiled := cache.load_overload(signature, sweep.targetctx):
            sweep.add_overload(compiled)
        return bool(compiled)

    if not load():
        with cache.locked():
            if not load():
                function.__globals__["sentence"] = _lowered(graph)
                sweep.compile(signature)
    sweep.disable_compile()
    return sweep


def _lowered(graph: Graph) -> Any:
    # A warm start is spared these imports.
    from theano_cwrnn.backend.fast.lowering import lower
    from theano_cwrnn.backend.fast.rewriting import rewrite

    return lower([*graph.per_word, *graph.shared], rewrite(graph), graph.updates)


def _sweep_source(graph: Graph, name: str) -> list[str]:
    """A function that runs spans until it has read ``budget`` words, and counts those spans."""
    outputs = [f"out{i}" for i in range(len(graph.outputs))]
    per_word = [f"words{i}" for i in range(len(graph.per_word))]
    shared = {variable: f"shared{i}" for i, variable in enumerate(graph.shared)}
    arguments = [*(f"{column}[start:end]" for column in per_word), *shared.values()]
    arguments = [f"borrow({argument})" for argument in arguments]
    lines = [
        f"def {name}(spans, budget, {', '.join([*outputs, *per_word, *shared.values()])}):",
        "    done = 0",
        "    for start, end in spans:",
        f"        results = sentence({', '.join(packed(arguments))})",
    ]
    for i, out in enumerate(outputs):
        lines += [
            f"        if len({out}) == 0:  # the first result shows how wide a row is",
            f"            {out} = np.zeros((len(words0), *results[{i}].shape[1:]), {out}.dtype)",
            f"        copy(results[{i}], {out}[start:end])",
        ]
    for i, variable in enumerate(graph.updates, len(outputs)):
        lines += [
            f"        if results[{i}].ctypes.data != {shared[variable]}.ctypes.data:",
            f"            copy(results[{i}], {shared[variable]})",
        ]
    return [
        *lines,
        "        done, budget = done + 1, budget - (end - start)",
        "        if budget <= 0:",
        "            break",
        f"    return done, ({''.join(f'({out}.shape, buffer_of({out})), ' for out in outputs)})",
    ]


def _describe(variables: Sequence[Variable]) -> list[Any]:
    """Everything that tells one graph from another, as plain values."""
    roots = list(graph_inputs(variables))
    numbers = {root: i for i, root in enumerate(roots)}
    description: list[Any] = [
        (repr(root.type), root.name, np.asarray(getattr(root, "data", None)).tolist())
        for root in roots
    ]
    for node in io_toposort(roots, variables):
        op = node.op
        settings = [repr(getattr(op, name)) for name in getattr(op, "__props__", ())]
        inner = getattr(op, "inner_outputs", None) and _describe(
            [*op.inner_inputs, *op.inner_outputs]
        )
        description.append((str(op), settings, inner, [numbers[v] for v in node.inputs]))
        numbers.update((output, number) for number, output in enumerate(node.outputs, len(numbers)))
    return [*description, [numbers[variable] for variable in variables]]
