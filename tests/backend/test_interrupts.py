import signal
import threading

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from theano_cwrnn.backend import T, symbol
from theano_cwrnn.backend.compiling import compile_graph
from theano_cwrnn.backend.graph import Graph
from theano_cwrnn.backend.threads import on_all_cores

WORDS, MANY_STEPS = 100_000, 1_000_000  # a minute's work at least, if nothing stops it


def press_ctrl_c():
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)


def join_new_threads(old):
    for thread in set(threading.enumerate()) - old:
        thread.join()


def counting_graph(step=1):
    """It counts its steps, and gives two outputs: ``x`` plus the steps before, and a matrix."""
    x, steps = symbol("x", 1, "int64"), symbol("steps", 1, "int64")
    return Graph([x], [x + steps[0], T.stack([x, -x], axis=1)], {steps: steps + step})


@pytest.fixture(scope="module")
def program():
    return compile_graph(counting_graph())


def test_a_long_run_of_spans_takes_each_once_and_in_order(program):
    x, steps = np.arange(9000), np.zeros(1, np.int64)
    spans = np.array([(start, start + 3) for start in range(0, 9000, 3)][::-1])
    counted, matrix = program(spans, {"x": x, "steps": steps})
    assert counted.tolist() == (x + 2999 - x // 3).tolist()
    assert matrix.tolist() == np.column_stack([x, -x]).tolist()
    assert steps == 3000


@pytest.mark.parametrize("members", [1, 3])
def test_ctrl_c_ends_an_epoch_early_on_every_thread(program, members):
    spans, x = np.tile([0, WORDS], (MANY_STEPS, 1)), np.arange(WORDS)
    steps, old = np.zeros((members, 1), np.int64), set(threading.enumerate())

    def epoch(member):
        if member == 0:
            threading.Timer(0.05, press_ctrl_c).start()
        return program(spans, {"x": x, "steps": steps[member]})

    with threadpool_limits(2), pytest.raises(KeyboardInterrupt):
        on_all_cores(epoch, range(members))
    join_new_threads(old)
    assert steps.max() < MANY_STEPS


def test_ctrl_c_while_compiling_stops_the_compiler_and_spoils_nothing(tmp_path, monkeypatch):
    event = pytest.importorskip("numba.core.event", reason="Theano's compiler is a subprocess")
    monkeypatch.setenv("CWRNN_CACHE", str(tmp_path))
    old, heard = set(threading.enumerate()), threading.Event()

    class PressInsideLlvm(event.Listener):
        def on_start(self, _):
            if not heard.is_set() and threading.current_thread() not in old:
                press_ctrl_c()
                heard.wait()  # as a long step of LLVM's would

        def on_end(self, _):
            pass

    with event.install_listener("numba:llvm_lock", PressInsideLlvm()):
        with pytest.raises(KeyboardInterrupt):
            compile_graph(counting_graph(step=7))
        heard.set()
        join_new_threads(old)
    assert {path.suffix for path in tmp_path.glob("compiled/*/graphs/*")} <= {".lock"}

    steps = np.zeros(1, np.int64)
    compile_graph(counting_graph(step=7))(np.array([[0, 1]]), {"x": steps.copy(), "steps": steps})
    assert steps == 7
