"""Handing a graph to PyTensor's own rewrites and its Numba backend."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import pytensor
from pytensor.compile.mode import get_mode
from pytensor.graph.rewriting.basic import in2out, node_rewriter

from theano_cwrnn.backend.fast.linking import jit, pasted
from theano_cwrnn.backend.fast.reductions import use_reductions
from theano_cwrnn.backend.fast.rows import use_row_kernels
from theano_cwrnn.backend.fast.scalars import use_vectorised_scalars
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
    """A Numba function from the inputs to a tuple of outputs. It may overwrite ``mutable``."""
    function = pytensor.function(
        [pytensor.In(variable, mutable=variable in mutable) for variable in inputs],
        [pytensor.Out(variable, borrow=True) for variable in outputs],
        mode=_MODE,
        accept_inplace=True,
        on_unused_input="ignore",
    )

    lowered = function.vm.jit_fn.py_func
    # Numba cannot paste a call with *args, which is how Python passes more than 30 arguments.
    spelt_out = lowered.__code__.co_argcount == len(inputs) <= 30
    return (pasted if spelt_out else jit)(lowered)


def from_source(lines: Sequence[str], **names: Any) -> Any:
    """The one function that these lines define. Numba needs arguments spelt out one by one."""
    defined: dict[str, Any] = {}
    exec("\n".join(lines), names, defined)
    (function,) = defined.values()
    return function
