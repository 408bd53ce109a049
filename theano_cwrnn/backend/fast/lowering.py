"""Handing a graph to PyTensor's own rewrites and its Numba backend."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import pytensor
from pytensor.compile.mode import get_mode
from pytensor.graph.rewriting.basic import in2out, node_rewriter

from theano_cwrnn.backend.fast import pytensor_files  # noqa: F401
from theano_cwrnn.backend.fast.linking import from_source, packed, pasted
from theano_cwrnn.backend.fast.reductions import use_reductions
from theano_cwrnn.backend.fast.rows import use_row_kernels
from theano_cwrnn.backend.fast.scalars import use_vectorised_scalars
from theano_cwrnn.backend.interrupts import stop_if_abandoned
from theano_cwrnn.backend.library import Variable


def _everywhere(rule: Callable[[Any], Any]) -> Any:
    return in2out(node_rewriter(None)(lambda _, node: rule(node)), name=rule.__name__)


_BEFORE_FUSION, _AFTER_INPLACE = 47, 99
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
    inputs: Sequence[Variable], outputs: Sequence[Variable], mutable: Collection[Variable] = ()
) -> Any:
    """A Numba function from the `packed` inputs to the outputs. It may overwrite ``mutable``."""
    stop_if_abandoned()
    function = pytensor.function(
        [pytensor.In(variable, mutable=variable in mutable) for variable in inputs],
        [pytensor.Out(variable, borrow=True) for variable in outputs],
        mode=_MODE,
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
