"""The base of our operations, which exist only on the Numba backend."""

from typing import Any

from pytensor.graph import Op
from pytensor.link.numba.dispatch import numba_funcify


class NumbaOp(Op):
    """An operation that says how to run itself in `jitted`."""

    def jitted(self, node: Any) -> Any:
        """A Numba function from the node's inputs to its outputs."""
        raise NotImplementedError

    def perform(self, *_: Any) -> None:
        raise NotImplementedError(f"{self} runs only on the Numba backend")

    def do_constant_folding(self, *_: Any) -> bool:
        return False


@numba_funcify.register(NumbaOp)
def _funcify(op: NumbaOp, node: Any, **_: Any) -> Any:
    return op.jitted(node)


def made_by(variable: Any, kind: Any) -> bool:
    """Whether an operation of this class, or an elementwise one of it, made the variable."""
    op = variable.owner and variable.owner.op
    return isinstance(op, kind) or isinstance(getattr(op, "scalar_op", None), kind)
