"""Work on other threads that Ctrl-C can stop, though Python tells only the main thread of it."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_abandoned: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)


def on_threads(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int | None
) -> list[Result]:
    """`map`. If the caller is interrupted, each thread ends at its next `stop_if_abandoned`."""
    if not threading.main_thread().is_alive():  # Python then refuses new pools
        return list(map(work, items))
    abandoned = threading.Event()
    pool = ThreadPoolExecutor(threads, initializer=_abandoned.set, initargs=(abandoned,))
    try:
        results = list(pool.map(work, items))
    except BaseException:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)
        raise
    pool.shutdown()
    return results


def off_main_thread(work: Callable[[Item], Result], item: Item) -> Result:
    """``work(item)``, for work that would be slow to notice Ctrl-C, or would swallow it."""
    if threading.current_thread() is not threading.main_thread():
        return work(item)
    return on_threads(work, [item], 1)[0]


def stop_if_abandoned() -> None:
    """Long work calls this wherever it can safely end."""
    if (abandoned := _abandoned.get()) and abandoned.is_set():
        raise KeyboardInterrupt
