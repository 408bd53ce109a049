"""One API over Theano and PyTensor, and the only importer of either."""

from theano_cwrnn.backend.compiling import compile_graph
from theano_cwrnn.backend.graph import Graph, Program, grad
from theano_cwrnn.backend.library import (
    T,
    Variable,
    convolve,
    join,
    log_softmax,
    scan,
    sigmoid,
    split,
    symbol,
)
from theano_cwrnn.backend.memory import aligned

__all__ = [
    "Graph",
    "Program",
    "T",
    "Variable",
    "aligned",
    "compile_graph",
    "convolve",
    "grad",
    "join",
    "log_softmax",
    "scan",
    "sigmoid",
    "split",
    "symbol",
]
