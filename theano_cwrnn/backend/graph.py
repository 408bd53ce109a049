"""What the rest of the package hands to the backend, and what it gets back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend.library import Apply, Op, Variable, graph_inputs, io_toposort, theano

# Given a node and its rebuilt inputs: outputs to stand for the node's, or None to keep it.
Rule = Callable[[Apply, list[Variable]], list[Variable] | None]


@dataclass(frozen=True)
class Graph:
    """The work on one span of words. Inputs are known by their names."""

    per_word: Sequence[Variable]  # the inputs that have a row for each word
    outputs: Sequence[Variable]  # vectors or matrices with a row for each word
    updates: Mapping[Variable, Variable] = field(default_factory=dict)

    @property
    def results(self) -> list[Variable]:
        """The outputs, then the updated values."""
        return [*self.outputs, *self.updates.values()]

    @property
    def shared(self) -> list[Variable]:
        """The inputs that all sentences share, such as weights."""
        inputs = {v for v in graph_inputs(self.results) if not hasattr(v, "data")}
        return sorted(inputs - set(self.per_word), key=lambda variable: variable.name)


class Program(Protocol):
    """A compiled graph."""

    def __call__(
        self, spans: NDArray[np.int64], arrays: Mapping[str, NDArray[Any]]
    ) -> list[NDArray[Any]]:
        """Run the graph on each (start, end) span of the words in turn.

        Updates are written into ``arrays``. Outputs line up with the words.
        """


class Gradient(Op):
    """Stands for a gradient until compilation, so that rewrites can act on the cost first."""

    __props__ = ()

    def make_node(self, cost: Variable, *wrt: Variable) -> Apply:
        return Apply(self, [cost, *wrt], [variable.type() for variable in wrt])

    def perform(self, *_: Any, **__: Any) -> None:
        raise TypeError("A graph that uses backend.grad must go through compile_graph.")


def grad(cost: Variable, wrt: Sequence[Variable]) -> list[Variable]:
    """The gradients of a scalar, for use in a `Graph`."""
    return list(Gradient()(cost, *wrt, return_list=True))


def differentiate(results: list[Variable]) -> list[Variable]:
    """Replace each `Gradient` by the library's symbolic derivative."""

    def derive(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
        return theano.grad(inputs[0], inputs[1:]) if isinstance(node.op, Gradient) else None

    return rebuild(results, derive)


def rebuild(
    results: Sequence[Variable],
    rule: Rule | None = None,
    given: Mapping[Variable, Variable] | None = None,
) -> list[Variable]:
    """Rebuild a graph from its inputs up, with the ``given`` variables swapped."""
    new = dict(given or {})
    for node in io_toposort(list(new), results):
        inputs = [new.get(variable, variable) for variable in node.inputs]
        outputs = rule(node, inputs) if rule else None
        if outputs is None and inputs != node.inputs:
            outputs = node.op.make_node(*inputs).outputs
        for old, output in zip(node.outputs, outputs or node.outputs, strict=True):
            new.setdefault(old, output)
    return [new.get(variable, variable) for variable in results]
