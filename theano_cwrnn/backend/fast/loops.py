"""A lean ``scan``: no taps and no ring buffers, only a trace of each result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pytensor.graph import Apply
from pytensor.graph.traversal import ancestors

from theano_cwrnn.backend.fast.arrays import borrow, copy
from theano_cwrnn.backend.fast.linking import from_source, jit, packed
from theano_cwrnn.backend.fast.lowering import lower
from theano_cwrnn.backend.fast.operation import NumbaOp, made_by
from theano_cwrnn.backend.fast.products import Product
from theano_cwrnn.backend.library import T, Variable


@dataclass(frozen=True)
class Step:
    """One turn of a loop. The first results are the next state; all of them are recorded."""

    items: Sequence[Variable]
    state: Sequence[Variable]
    invariants: Sequence[Variable]
    results: Sequence[Variable]

    @property
    def inputs(self) -> list[Variable]:
        return [*self.items, *self.state, *self.invariants]

    def split(self, values: Sequence[Any]) -> tuple[list[Any], list[Any], list[Any]]:
        """Part values that line up with `inputs` into items, state and invariants."""
        first, second = len(self.items), len(self.items) + len(self.state)
        return list(values[:first]), list(values[first:second]), list(values[second:])

    @property
    def products(self) -> list[Variable]:
        """The products with a matrix that the loop does not change."""
        products = (v for v in ancestors(self.results) if made_by(v, Product))
        return [product for product in products if product.owner.inputs[1] in self.invariants]


class Loop(NumbaOp):
    """Runs a `Step` down its sequences. Gives a trace of each result."""

    def __init__(self, step: Step, *, backwards: bool = False) -> None:
        self.step, self.backwards = step, backwards

    def make_node(self, *inputs: Variable) -> Apply:
        traces = [T.tensor(dtype=r.dtype, shape=(None, *r.type.shape)) for r in self.step.results]
        return Apply(self, list(inputs), traces)

    def jitted(self, node: Apply) -> Any:
        names = [f"in{i}" for i in range(len(node.inputs))]
        sequences, state, invariants = self.step.split(names)
        results = [f"result{i}" for i in range(len(node.outputs))]
        named = dict(zip(results, self.step.results, strict=True))
        # PyTensor would copy a result that is just an input.
        given = dict(zip(self.step.state, state, strict=True))
        computed = {name: result for name, result in named.items() if result not in given}
        items = [
            f"{name}[t]" if item.ndim else f"np.asarray({name}[t])"
            for name, item in zip(sequences, self.step.items, strict=True)
        ]
        # A product would copy a transposed matrix at every turn. The copy needs its owner.
        matrices = [
            name for name, v in zip(invariants, self.step.invariants, strict=True) if v.ndim == 2
        ]
        lent = [f"borrow({name})" if name in matrices else name for name in invariants]
        arguments = packed(items + state + lent)
        empty = [f"np.empty({(0,) * out.ndim}, np.{out.dtype})" for out in node.outputs]
        lines = [
            f"def loop({', '.join(names)}):",
            *(f"    {name} = np.ascontiguousarray({name})" for name in matrices),
            *(f"    {name} = borrow({name})" for name in names if name not in matrices),
            "    n = len(in0)",
            *(f"    {r}_trace = {e}" for r, e in zip(results, empty, strict=True)),
            "    for turn in range(n):",
            f"        t = {'n - 1 - turn' if self.backwards else 'turn'}",
            f"        {', '.join(computed)}, = step({', '.join(arguments)})",
            *(f"        {r} = {given[named[r]]}" for r in results if r not in computed),
            "        if turn == 0:",
            *(f"            {r}_trace = trace_for({r}, n)" for r in results),
            *(f"        copy({r}, borrow({r}_trace)[t])" for r in results),
            *(f"        {s} = borrow({r}_trace)[t]" for s, r in zip(state, results, strict=False)),
            f"    return {', '.join(f'{r}_trace' for r in results)}",
        ]
        step = lower(self.step.inputs, list(computed.values()))
        return jit(
            from_source(lines, np=np, step=step, trace_for=_trace_for, copy=copy, borrow=borrow)
        )


@jit
def _trace_for(value: Any, length: int) -> Any:
    return np.empty((length, *value.shape), value.dtype)
