"""A rewrite for a matrix whose rows repeat: work on each distinct row once, and look it up."""

from collections.abc import Collection, Sequence
from typing import Any

from theano_cwrnn.backend.graph import rebuild
from theano_cwrnn.backend.library import (
    Apply,
    Elemwise,
    Shape,
    T,
    Variable,
    equal_computations,
    graph_inputs,
    symbol,
)


def tabulate(
    outputs: Sequence[Variable],
    x: Variable,
    distinct: Variable,
    picks: Variable,
    per_row: Collection[Variable],
) -> tuple[dict[str, Variable], list[Variable]]:
    """Given that ``x`` is ``distinct[picks]``, move whatever acts on each row alone before that.

    Gives some tables by name, which depend on ``distinct`` and not on the other ``per_row``
    inputs; and the outputs, which read those tables as inputs of those names.
    """
    inputs: dict[Variable, Variable] = {}  # by the table that it stands for
    looked_up: dict[Variable, tuple[Variable, Variable]] = {}  # its table, and which rows

    def look_up(table: Variable, rows: Variable) -> Variable:
        stand_in: Any = inputs.setdefault(table, symbol(f"table{len(inputs)}", 2, table.dtype))
        looked_up[result := stand_in[rows]] = table, rows
        return result

    def is_shared(variable: Variable) -> bool:
        return {picks, *per_row, *inputs.values()}.isdisjoint(graph_inputs([variable]))

    def rule(node: Apply, new: list[Variable]) -> list[Variable] | None:
        if not new:
            return None
        (first, *others), old, out = new, node.inputs, node.outputs[:1]
        if first.owner and isinstance(first.owner.op, Shape):
            found = looked_up.get(first.owner.inputs[0])
            return [found[1].shape[0]] if found and equal_computations(out, [old[0][0]]) else None
        if first not in looked_up or not all(map(is_shared, others)):
            return None
        table, rows = looked_up[first]
        if equal_computations(out, [old[0][::-1]]):
            return [look_up(table, rows[::-1])]
        if isinstance(node.op, Elemwise) and len(node.outputs) == 1:
            is_row_wise = all(other.broadcastable[0] for other in others)
        else:
            is_row_wise = [v.ndim for v in old] == [2, 2] and equal_computations(out, [T.dot(*old)])
        return [look_up(node.op(table, *others), rows)] if is_row_wise else None

    outputs = rebuild(outputs, rule, {x: look_up(distinct, picks)})
    read = set(graph_inputs(outputs))
    return {each.name: table for table, each in inputs.items() if each in read}, outputs
