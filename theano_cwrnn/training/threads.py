"""Sharing work among the cores. Compiled graphs release the GIL, so threads are enough."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")


def on_all_cores(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`map`, on as many threads as NumPy may use, so that one limit holds for both."""
    # Python refuses new pools once the main thread has ended.
    if len(items) == 1 or not threading.main_thread().is_alive() or (allowed := _allowed()) == 1:
        return list(map(work, items))
    with ThreadPoolExecutor(allowed) as threads:
        return list(threads.map(work, items))


def _allowed() -> int | None:
    return min((pool["num_threads"] for pool in _pools().info()), default=os.cpu_count())


@cache
def _pools() -> Any:
    return ThreadpoolController().select(user_api="blas")
