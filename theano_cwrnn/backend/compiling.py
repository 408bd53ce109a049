"""Turning a graph into a program."""

from theano_cwrnn.backend.graph import Graph, Program
from theano_cwrnn.backend.plain import PlainProgram
from theano_cwrnn.versions import IS_THEANO


def compile_graph(graph: Graph, *, rewrites: bool = True) -> Program:
    """Compile with our rewrites and kernels or, as always on Theano, without them."""
    if IS_THEANO or not rewrites:
        return PlainProgram(graph)

    from theano_cwrnn.backend.fast.program import FastProgram  # imports Numba

    return FastProgram(graph)
