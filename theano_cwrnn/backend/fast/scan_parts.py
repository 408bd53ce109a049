"""What `library.scan` was given, found again in the graph that PyTensor made of it."""

from collections.abc import Sequence

from pytensor.scan.op import Scan
from pytensor.tensor.subtensor import Subtensor

from theano_cwrnn.backend.library import SCAN_NAME, Apply, Variable


def scan_behind(node: Apply, inputs: Sequence[Variable]) -> Apply | None:
    """The library's scan returns each buffer less its first row, the initial state."""
    owner = inputs[0].owner if isinstance(node.op, Subtensor) else None
    is_ours = owner and isinstance(owner.op, Scan) and owner.op.name == SCAN_NAME
    return owner if is_ours else None


def scan_operands(scan: Apply) -> tuple[list[Variable], list[Variable], list[Variable]]:
    """The sequences, the initial states, and what is fixed."""
    op = scan.op
    # The library passes sequence[0:][:n], and set_subtensor(empty[:1], initial[None]).
    sequences = [_uncut(_uncut(sequence)) for sequence in op.outer_seqs(scan.inputs)]
    initial = [buffer.owner.inputs[1].owner.inputs[0] for buffer in op.outer_sitsot(scan.inputs)]
    return sequences, initial, list(op.outer_non_seqs(scan.inputs))


def _uncut(variable: Variable) -> Variable:
    is_cut = variable.owner and isinstance(variable.owner.op, Subtensor)
    assert is_cut, "this release of PyTensor builds scans in another way"
    return variable.owner.inputs[0]
