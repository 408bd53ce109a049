"""From the library's ``scan`` to a `Loop` that does only what it must at each turn."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from pytensor.graph import Apply, vectorize_graph
from pytensor.graph.traversal import ancestors

from theano_cwrnn.backend.fast.loops import Loop, Step
from theano_cwrnn.backend.fast.scan_parts import scan_behind, scan_operands
from theano_cwrnn.backend.fast.skipping import skip_unwanted
from theano_cwrnn.backend.graph import Rule, rebuild
from theano_cwrnn.backend.library import Variable, io_toposort

# For each input of a step, what the graph around the loop gives it.
Outside = dict[Variable, Variable]


def use_loops(use_kernels: Rule, kind: type[Loop]) -> Rule:
    """A rule that replaces each of our scans, and applies ``use_kernels`` to its step."""
    traces: dict[Apply, list[Variable]] = {}

    def rule(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
        if not (scan := scan_behind(node, inputs)):
            return None
        if scan not in traces:
            step, outside = _unwrap(scan, use_kernels)
            step, outside = _hoist(*_skip_unread(step, outside))
            loop = kind(step)
            traces[scan] = loop(*(outside[v] for v in step.inputs), return_list=True)
        return [traces[scan][inputs[0].index]]

    return rule


def _unwrap(node: Apply, use_kernels: Rule) -> tuple[Step, Outside]:
    op = node.op
    inner = [variable.type() for variable in op.inner_inputs]
    results = rebuild(op.inner_outputs, use_kernels, dict(zip(op.inner_inputs, inner, strict=True)))
    step = Step(op.inner_seqs(inner), op.inner_sitsot(inner), op.inner_non_seqs(inner), results)
    given = chain(*scan_operands(node))
    return step, dict(zip(step.inputs, given, strict=True))


def _skip_unread(step: Step, outside: Outside) -> tuple[Step, Outside]:
    """Skip in the step, and in the products that it is given, what a switch would throw away."""
    results, wanted = skip_unwanted(dict.fromkeys(step.results))
    flags = {
        item: vectorize_graph(found, outside)
        for item in step.items
        if (found := wanted.get(item)) is not None and not _depends(found, step.state)
    }
    sequences, _ = skip_unwanted({outside[item]: flags[item] for item in flags})
    given = outside | {item: sequences[outside[item]] for item in flags}
    return replace(step, results=[results[result] for result in step.results]), given


def _hoist(step: Step, outside: Outside) -> tuple[Step, Outside]:
    """Move whatever does not depend on the state in front of the loop, for all turns at once."""
    stateful, read = set(step.state), []
    for node in io_toposort(step.inputs, step.results):
        if stateful.intersection(node.inputs):
            stateful.update(node.outputs)
            read += node.inputs
    early = [v for v in dict.fromkeys([*read, *step.results]) if v not in stateful]
    varying = [v for v in early if _depends(v, step.items)]
    fixed = [v for v in early if v not in varying and _depends(v, step.invariants)]
    varying = varying or [step.items[0]]  # one sequence must stay, to give the length

    inside = {variable: variable.type() for variable in [*varying, *fixed]}
    hoisted = [*vectorize_graph(varying, outside), *rebuild(fixed, given=outside)]
    items, invariants = ([inside[v] for v in group] for group in (varying, fixed))
    lean = Step(items, step.state, invariants, rebuild(step.results, given=inside))
    return lean, outside | dict(zip(inside.values(), hoisted, strict=True))


def _depends(variable: Variable, others: Sequence[Variable]) -> bool:
    return not set(others).isdisjoint(ancestors([variable]))
