"""A graph compiled into one Numba loop over sentences, and kept on disk."""

import runpy
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

# Cached code calls the kernels by name, so they must be linked first.
from theano_cwrnn.backend.fast import fourier_kernel, product_kernels, transposed_kernel  # noqa: F401
from theano_cwrnn.backend.fast.cache import cached_in, digest
from theano_cwrnn.backend.fast.linking import packed
from theano_cwrnn.backend.graph import Graph
from theano_cwrnn.backend.library import Variable, graph_inputs, io_toposort, theano


class FastProgram:
    """The graph is its own cache key, so a warm start neither rewrites nor compiles."""

    def __init__(self, graph: Graph) -> None:
        inputs = [*graph.per_word, *graph.shared]
        self.names = [variable.name for variable in inputs]
        key = digest(
            _describe([*graph.per_word, *graph.updates, *graph.results]), len(graph.updates)
        )
        with cached_in(key) as folder:
            self.sweep = _load_or_compile(graph, folder / "sweep.py")

    def __call__(
        self, spans: NDArray[np.int64], arrays: Mapping[str, NDArray[Any]]
    ) -> list[NDArray[Any]]:
        return list(self.sweep(spans, *[arrays[name] for name in self.names]))


def _load_or_compile(graph: Graph, path: Path) -> Any:
    source = _sweep_source(graph)
    if not path.exists() or path.read_text() != source:
        path.write_text(source)
    # Numba reads a function's globals only on a cache miss, so failing to find them is the test.
    with suppress(numba.TypingError):
        return _sweep(graph, path)

    from theano_cwrnn.backend.fast.arrays import borrow, copy
    from theano_cwrnn.backend.fast.lowering import lower
    from theano_cwrnn.backend.fast.rewriting import rewrite

    # PyTensor keeps each operation's code in a cache of its own, which has no lock.
    with FileLock(theano.config.base_compiledir / "theano-cwrnn.lock"):
        sentence = lower([*graph.per_word, *graph.shared], rewrite(graph), graph.updates)
        return _sweep(graph, path, sentence=sentence, copy=copy, borrow=borrow)


def _sweep(graph: Graph, path: Path, **names: Any) -> Any:
    arrays = [*graph.per_word, *graph.shared]
    signature = (
        numba.int64[:, ::1],
        *(numba.types.Array(numba.from_dtype(np.dtype(v.dtype)), v.ndim, "C") for v in arrays),
    )
    sweep = runpy.run_path(str(path), names, run_name=__name__)["sweep"]
    return numba.njit(signature, cache=True, nogil=True, no_cfunc_wrapper=True)(sweep)


def _sweep_source(graph: Graph) -> str:
    outputs = {f"out{i}": output for i, output in enumerate(graph.outputs)}
    per_word = [f"words{i}" for i in range(len(graph.per_word))]
    shared = {variable: f"shared{i}" for i, variable in enumerate(graph.shared)}
    arguments = [*(f"{name}[start:end]" for name in per_word), *shared.values()]
    arguments = [f"borrow({argument})" for argument in arguments]
    lines = [
        "import numpy as np",
        f"def sweep(spans, {', '.join([*per_word, *shared.values()])}):",
        *(f"    {n} = np.zeros({(0,) * v.ndim}, np.{v.dtype})" for n, v in outputs.items()),
        "    for start, end in spans:",
        f"        results = sentence({', '.join(packed(arguments))})",
    ]
    for i, name in enumerate(outputs):
        lines += [
            f"        if len({name}) == 0:  # the first result shows how wide a row is",
            f"            {name} = np.zeros((len(words0), *results[{i}].shape[1:]), {name}.dtype)",
            f"        copy(results[{i}], {name}[start:end])",
        ]
    for i, variable in enumerate(graph.updates, len(outputs)):
        lines += [
            f"        if results[{i}].ctypes.data != {shared[variable]}.ctypes.data:",
            f"            copy(results[{i}], {shared[variable]})",
        ]
    return "\n".join([*lines, f"    return {', '.join(outputs)},"])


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
