"""Turning a graph into a program."""

from collections.abc import Callable

from theano_cwrnn.backend.devices import CPU, device_named
from theano_cwrnn.backend.graph import Graph, Program
from theano_cwrnn.backend.interrupts import off_main_thread
from theano_cwrnn.backend.plain import PlainProgram
from theano_cwrnn.versions import IS_THEANO


def compile_graph(graph: Graph, *, rewrites: bool = True) -> Program:
    """Compile with our rewrites and kernels or, as always on Theano, without them."""
    if IS_THEANO:
        return PlainProgram(graph)
    # LLVM works for seconds at a time, and its callbacks into Python lose a KeyboardInterrupt.
    return off_main_thread(_with_rewrites if rewrites else _without_rewrites, graph)


def _with_rewrites(graph: Graph) -> Program:
    from theano_cwrnn.backend.fast.program import FastProgram  # imports Numba

    return FastProgram(graph)


def _without_rewrites(graph: Graph) -> Program:
    from theano_cwrnn.backend.fast import pytensor_files  # noqa: F401

    return PlainProgram(graph)


def compiler_for(device: str) -> Callable[[Callable[..., Graph]], Program] | None:
    """The ``compiler`` with which a `Trainer` or an `Engine` runs on a device; None on "cpu"."""
    if (device := device_named(device)) == CPU:
        return None

    from theano_cwrnn.backend.device import hardware, sweeps  # imports JAX

    handle = hardware.find(device)
    return lambda make: sweeps.Sweep(make(padded=True), handle)
