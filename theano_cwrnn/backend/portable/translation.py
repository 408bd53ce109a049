"""Walking a symbolic graph. What the weights alone decide is worked out at once, in NumPy."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from pytensor.graph import Constant

from theano_cwrnn.backend.library import Apply, Variable
from theano_cwrnn.backend.portable.writer import UntranslatableError, Value, Writer, whole

Rule = Callable[["Translation", Apply], Value | list[Value]]

#: By the name of the operation's class.
RULES: dict[str, Rule] = {}


def translates(*operations: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        RULES.update(dict.fromkeys(operations, rule))
        return rule

    return register


class Translation:
    """``translation[variable]`` writes only the nodes that the variable needs."""

    def __init__(self, writer: Writer, given: Mapping[Variable, Value]) -> None:
        self.writer, self.add, self._values = writer, writer.add, dict(given)
        self._known = {variable: not isinstance(value, str) for variable, value in given.items()}

    def __getitem__(self, variable: Variable) -> Value:
        if isinstance(variable, Constant):
            return np.asarray(variable.data)
        if variable not in self._values:
            node = variable.owner
            found = self._worked_out(node) if self.is_known(variable) else self._written(node)
            self._values.update(zip(node.outputs, found, strict=True))
        return self._values[variable]

    def is_known(self, variable: Variable) -> bool:
        """Whether it is the same for every sentence."""
        if variable not in self._known:
            self._known[variable] = not variable.owner or all(
                map(self.is_known, variable.owner.inputs)
            )
        return self._known[variable]

    def typed(self, variable: Variable, dtype: str) -> Value:
        return self.writer.cast(self[variable], variable.dtype, dtype)

    def sizes(self, scalars: Sequence[Variable | int]) -> Value:
        """As one vector of int64."""
        parts = [np.array(s) if isinstance(s, int) else self.typed(s, "int64") for s in scalars]
        if not any(isinstance(part, str) for part in parts):
            return np.array(parts, np.int64)
        rows = [
            self.add("Unsqueeze", p, whole(0)) if isinstance(p, str) else p[None] for p in parts
        ]
        return self.add("Concat", *rows, axis=0) if len(rows) > 1 else rows[0]

    def _worked_out(self, node: Apply) -> list[Value]:
        cells: list[list[Any]] = [[None] for _ in node.outputs]
        node.op.perform(node, [self[variable] for variable in node.inputs], cells)
        return [
            np.asarray(cell[0], out.dtype) for cell, out in zip(cells, node.outputs, strict=True)
        ]

    def _written(self, node: Apply) -> list[Value]:
        operation = getattr(node.op, "core_op", node.op)
        if not (rule := RULES.get(type(operation).__name__)):
            raise UntranslatableError(str(node.op))
        found = rule(self, node)
        return found if isinstance(found, list) else [found]
