"""Running a graph exactly as written, with nothing but the library."""

from collections.abc import Mapping
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend.graph import Graph, differentiate, rebuild
from theano_cwrnn.backend.interrupts import stop_if_abandoned
from theano_cwrnn.backend.library import theano


class PlainProgram:
    """One ``theano.function`` call a sentence, with the weights in shared variables."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.in_use = graph, Lock()
        self.held = {v: theano.shared(np.zeros((0,) * v.ndim, v.dtype)) for v in graph.shared}
        results = differentiate(rebuild(graph.results, given=self.held))
        outputs, updated = results[: len(graph.outputs)], results[len(graph.outputs) :]
        updates = [(self.held[v], new) for v, new in zip(graph.updates, updated, strict=True)]
        self.function = theano.function(
            list(graph.per_word), outputs, updates=updates, on_unused_input="ignore"
        )
        self.function.trust_input = True

    def __call__(
        self, spans: NDArray[np.int64], arrays: Mapping[str, NDArray[Any]]
    ) -> list[NDArray[Any]]:
        with self.in_use:  # the shared variables hold one caller's weights
            return self._run(spans, arrays)

    def _run(
        self, spans: NDArray[np.int64], arrays: Mapping[str, NDArray[Any]]
    ) -> list[NDArray[Any]]:
        for variable, held in self.held.items():
            held.set_value(arrays[variable.name])
        columns = [arrays[variable.name] for variable in self.graph.per_word]
        outputs: list[NDArray[Any]] = []
        for start, end in spans:
            stop_if_abandoned()
            values = self.function(*(column[start:end] for column in columns))
            outputs = outputs or [
                np.zeros((len(columns[0]), *v.shape[1:]), v.dtype) for v in values
            ]
            for output, value in zip(outputs, values, strict=True):
                output[start:end] = value
        for variable in self.graph.updates:
            arrays[variable.name][...] = self.held[variable].get_value(borrow=True)
        return outputs
