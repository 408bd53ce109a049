"""Handing a graph to PyTensor's own rewrites and its Numba backend."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import pytensor
from pytensor.compile.aliasing import alias_root
from pytensor.compile.mode import get_mode
from pytensor.compile.ops import deep_copy_op
from pytensor.graph.rewriting.basic import graph_rewriter, in2out, node_rewriter

from theano_cwrnn.backend.fast import pytensor_files  # noqa: F401
from theano_cwrnn.backend.fast.linking import from_source, packed, pasted
from theano_cwrnn.backend.fast.reductions import use_reductions
from theano_cwrnn.backend.fast.rows import use_row_kernels
from theano_cwrnn.backend.fast.scalars import use_vectorised_scalars
from theano_cwrnn.backend.interrupts import stop_if_abandoned
from theano_cwrnn.backend.library import Variable


def _everywhere(rule: Callable[[Any], Any]) -> Any:
    return in2out(node_rewriter(None)(lambda _, node: rule(node)), name=rule.__name__)


def _safe_to_write_back(places: Sequence[int]) -> Any:
    """The last outputs will be copied, in order, into the inputs at these places.

    PyTensor may have computed one in the memory of an input that is overwritten before its turn.
    """

    @graph_rewriter
    def copy_endangered(fgraph: Any) -> None:
        overwritten: set[Variable] = set()
        for i, place in enumerate(places, len(fgraph.outputs) - len(places)):
            if alias_root(output := fgraph.outputs[i]) in overwritten:
                fgraph.change_node_input(*fgraph.get_output_client(i), deep_copy_op(output))
            overwritten.add(fgraph.inputs[place])

    return copy_endangered


_BEFORE_FUSION, _AFTER_INPLACE, _LAST = 47, 99, 200
_MODE = (
    get_mode("NUMBA")
    # Shape inference and fused indexing cost seconds to compile, and gain nothing here.
    .excluding("ShapeOpt", "fuse_indexed_into_elemwise", "wrap_reduced_gather_in_elemwise")
    .register(
        (_everywhere(use_vectorised_scalars), _BEFORE_FUSION),
        (_everywhere(use_reductions), _BEFORE_FUSION),
        (_everywhere(use_row_kernels), _AFTER_INPLACE),
    )
)


def lower(
    inputs: Sequence[Variable], outputs: Sequence[Variable], updated: Collection[Variable] = ()
) -> Any:
    """A Numba function from the `packed` inputs to the outputs.

    It may overwrite the ``updated`` inputs, whose new values are the last outputs.
    """
    stop_if_abandoned()
    places = [inputs.index(variable) for variable in updated]
    function = pytensor.function(
        [pytensor.In(variable, mutable=variable in updated) for variable in inputs],
        [pytensor.Out(variable, borrow=True) for variable in outputs],
        mode=_MODE.register((_safe_to_write_back(places), _LAST)),
        accept_inplace=True,
        on_unused_input="ignore",
    )

    lowered = function.vm.jit_fn.py_func
    if lowered.__code__.co_argcount != len(inputs):  # it is wrapped, and has its own callee
        lowered = lowered.__globals__["jitable_func"].py_func
    groups = packed(lowered.__code__.co_varnames[: len(inputs)])
    lines = [
        f"def lowered({', '.join(f'group{i}' for i in range(len(groups)))}):",
        *(f"    {group} = group{i}" for i, group in enumerate(groups)),
        lowered.__source__.partition("\n")[2],
    ]
    return pasted(from_source(lines, **lowered.__globals__))
