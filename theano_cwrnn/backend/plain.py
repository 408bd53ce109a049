"""Running a graph exactly as written, with nothing but the library."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend.graph import Graph, differentiate, rebuild
from theano_cwrnn.backend.library import theano


class PlainProgram:
    """One ``theano.function`` call a sentence, with the weights in shared variables."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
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
        for variable, held in self.held.items():
            held.set_value(arrays[variable.name])
        columns = [arrays[variable.name] for variable in self.graph.per_word]
        outputs = [np.zeros(len(columns[0]), output.dtype) for output in self.graph.outputs]
        for start, end in spans:
            values = self.function(*(column[start:end] for column in columns))
            for output, value in zip(outputs, values, strict=True):
                output[start:end] = value
        for variable in self.graph.updates:
            arrays[variable.name][...] = self.held[variable].get_value(borrow=True)
        return outputs
