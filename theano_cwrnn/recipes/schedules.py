"""How long an epoch is, how the learning rate falls, and whether the end is planned."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar

LEAST_SENTENCES, ENOUGH_WORDS, MOST_PASSES = 1500, 40_000, 20


class Schedule(ABC):
    #: Whether the last epoch is meant to be the best. If not, validation looks for the best.
    has_planned_end: ClassVar[bool]

    @abstractmethod
    def passes(self, sentences: int, words: int) -> int:
        """How many times an epoch goes through a corpus of this size."""

    @abstractmethod
    def rate_factor(self, epoch: int, epochs: int) -> float:
        """The share of the learning rate that an epoch has. The first is epoch 1."""


class Constant(Schedule):
    """The thesis's: each sentence once an epoch, at one rate."""

    has_planned_end = False

    def passes(self, sentences: int, words: int) -> int:
        return 1

    def rate_factor(self, epoch: int, epochs: int) -> float:
        return 1


class Planned(Schedule):
    """The rate falls evenly. A small corpus is repeated, so that one schedule fits all sizes."""

    has_planned_end = True

    def passes(self, sentences: int, words: int) -> int:
        return math.ceil(min(LEAST_SENTENCES / sentences, ENOUGH_WORDS / words, MOST_PASSES))

    def rate_factor(self, epoch: int, epochs: int) -> float:
        return 1 - (epoch - 1) / epochs
