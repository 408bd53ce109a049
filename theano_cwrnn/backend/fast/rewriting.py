"""Our rewrites of a graph as written, in order. `lowering` has those that follow PyTensor's."""

from pytensor.graph import Apply

from theano_cwrnn.backend.fast.columns import use_columns
from theano_cwrnn.backend.fast.convolutions import use_convolution
from theano_cwrnn.backend.fast.loop_gradients import DifferentiableLoop
from theano_cwrnn.backend.fast.loops import Loop
from theano_cwrnn.backend.fast.masks import use_masks
from theano_cwrnn.backend.fast.max_products import use_max_products
from theano_cwrnn.backend.fast.products import update_in_place, use_products
from theano_cwrnn.backend.fast.reductions import use_log_softmax
from theano_cwrnn.backend.fast.reversal import use_reversal
from theano_cwrnn.backend.fast.rows import put_rows_in_place
from theano_cwrnn.backend.fast.scans import use_loops
from theano_cwrnn.backend.graph import Gradient, Graph, differentiate, rebuild
from theano_cwrnn.backend.library import Variable, io_toposort

_KERNEL_RULES = (
    use_products,
    use_max_products,
    use_masks,
    use_log_softmax,
    use_convolution,
    use_columns,
    use_reversal,
)


def rewrite(graph: Graph) -> list[Variable]:
    """The graph's results, computed another way."""
    results = rebuild(graph.results, _use_kernels)
    needs_gradient = any(isinstance(node.op, Gradient) for node in io_toposort([], results))
    loops = use_loops(_use_kernels, DifferentiableLoop if needs_gradient else Loop)
    results = differentiate(rebuild(results, loops))
    results = rebuild(results, put_rows_in_place(graph.updates))
    outputs, updated = results[: len(graph.outputs)], results[len(graph.outputs) :]
    return [*outputs, *map(update_in_place, graph.updates, updated)]


def _use_kernels(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
    return next(filter(None, (rule(node, inputs) for rule in _KERNEL_RULES)), None)
