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
    pools = _pools()  # found on a model's first call, with the rest of its start-up
    # Python refuses new thread pools once the main thread has ended.
    alone = len(items) == 1 or not threading.main_thread().is_alive()
    allowed = 1 if alone else min((p["num_threads"] for p in pools.info()), default=os.cpu_count())
    if allowed == 1:
        return list(map(work, items))
    with ThreadPoolExecutor(allowed) as threads:
        return list(threads.map(work, items))


@cache
def _pools() -> Any:
    return ThreadpoolController().select(user_api="blas")
