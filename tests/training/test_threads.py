import subprocess
import sys
import threading

from threadpoolctl import threadpool_limits

from theano_cwrnn.backend.threads import on_all_cores


def test_items_are_worked_on_at_once_and_come_back_in_order():
    both = threading.Barrier(2, timeout=30)
    with threadpool_limits(2):
        assert on_all_cores(lambda i: (both.wait(), i)[1], range(6)) == list(range(6))


def test_numpys_limit_of_one_thread_holds_for_us_too():
    with threadpool_limits(1):
        assert set(on_all_cores(lambda _: threading.get_ident(), "abc")) == {threading.get_ident()}


def test_a_thread_that_outlives_the_main_one_is_still_served():
    script = """
import threading
from theano_cwrnn.backend.threads import on_all_cores
import numpy

def late():
    threading.main_thread().join()
    print(on_all_cores(abs, [-1, -2]))

threading.Thread(target=late).start()
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[1, 2]\n"
