"""A graph that compiles in seconds. As a script, it prints its results and whether it compiled."""

import hashlib

import numpy as np

from theano_cwrnn.backend import T, sigmoid, symbol
from theano_cwrnn.backend.compiling import compile_graph
from theano_cwrnn.backend.graph import Graph, grad

ROWS, WIDTH = 10, 203


def gate_gradients():
    """Their long products are what LLVM orders differently each time that it optimises them."""
    x, drive, state = (symbol(name, 2) for name in ("x", "drive", "state"))
    gate = sigmoid(x + drive)
    new = (1 - gate) * state + gate * T.tanh(x * state + drive)
    return Graph([x], [*grad(T.sqr(new).sum(), [x, drive, state]), T.dot(x, state.T)])


def results_digest(_):
    rng = np.random.default_rng(0)
    arrays = {name: rng.standard_normal((ROWS, WIDTH), "f") for name in ("x", "drive", "state")}
    outputs = compile_graph(gate_gradients())(np.array([[0, ROWS]]), arrays)
    return hashlib.sha256(b"".join(map(bytes, outputs))).hexdigest()


if __name__ == "__main__":
    import sys
    from concurrent.futures import ThreadPoolExecutor

    from numba.core import event

    threads = int(sys.argv[1])
    with event.install_recorder("numba:run_pass") as passes, ThreadPoolExecutor(threads) as pool:
        (digest,) = set(pool.map(results_digest, range(threads)))
    print(digest, "compiled" if passes.buffer else "loaded")
