"""Trials on this machine's cores, a process and a thread each."""

import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from multiprocessing import active_children, get_context, parent_process
from typing import TypeAlias

from threadpoolctl import threadpool_limits

from theano_cwrnn.exhaustion import is_lack_of_memory
from theano_cwrnn.lab.trials.trial import Outcome, Trial

# Each trial's outcome, as soon as there is one.
Outcomes: TypeAlias = Generator[tuple[Trial, Outcome], None, None]
Workers: TypeAlias = Callable[[Sequence[Trial]], Outcomes]


def run_trial(trial: Trial) -> Outcome:
    """Never raises: one bad trial must not stop the others."""
    from theano_cwrnn.lab.trials.observer import train_and_observe  # only workers need a compiler

    try:
        with threadpool_limits(1):
            return train_and_observe(trial)
    except Exception as error:
        return _failed(trial, error)


def on_local_cores(trials: Sequence[Trial], jobs: int | None = None) -> Outcomes:
    """Each core has a pool of its own, so that a killed process takes only its own trial."""
    from joblib import cpu_count  # slow to import, and every command loads this module

    waiting, others = list(reversed(trials)), set(active_children())
    idle = [_one_worker() for _ in range(min(jobs or cpu_count(), len(trials)))]
    running: dict[Future[Outcome], tuple[Trial, ProcessPoolExecutor]] = {}
    try:
        while waiting or running:
            while waiting and idle:
                trial, pool = waiting.pop(), idle.pop()
                running[pool.submit(run_trial, trial)] = trial, pool
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                trial, pool = running.pop(future)
                error = future.exception()
                idle.append(_one_worker() if isinstance(error, BrokenProcessPool) else pool)
                yield trial, _failed(trial, error) if error else future.result()
    finally:
        if running:  # interrupted: do not wait for them
            for process in set(active_children()) - others:
                process.kill()
        for pool in idle:
            pool.shutdown()


def _failed(trial: Trial, error: BaseException) -> Outcome:
    if isinstance(error, BrokenProcessPool):
        cause = "Its process was killed, which usually means that memory ran out."
    elif is_lack_of_memory(error):
        cause = "Out of memory."
    else:
        return trial.failed(error)
    problem = f"{cause} Run fewer at once, with --jobs."
    return Outcome(replace(trial.blank_record(), status="crashed", problem=problem))


def _one_worker() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
