"""Sharing work among the cores. Compiled graphs release the GIL, so threads are enough."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from theano_cwrnn.backend.interrupts import on_threads

Item = TypeVar("Item")
Result = TypeVar("Result")


def on_all_cores(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`map`, on as many threads as NumPy may use, so that one limit holds for both."""
    if len(items) == 1 or (allowed := _allowed()) == 1:
        return list(map(work, items))
    return on_threads(work, items, allowed)


def _allowed() -> int | None:
    return min((pool["num_threads"] for pool in _pools().info()), default=os.cpu_count())


@cache
def _pools() -> Any:
    return ThreadpoolController().select(user_api="blas")
