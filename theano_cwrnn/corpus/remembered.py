"""A cache of bounded size, which answers a word that it has without running any Python."""

from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")

MOST_REMEMBERED, LONGEST_REMEMBERED = 2**16, 100  # words, and characters in one


class Remembered(dict[str, Answer]):
    def __init__(self, work_out: Callable[[str], Answer]) -> None:
        self._work_out = work_out

    def __missing__(self, word: str) -> Answer:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        value = self._work_out(word)
        return self.setdefault(word, value) if len(word) <= LONGEST_REMEMBERED else value
