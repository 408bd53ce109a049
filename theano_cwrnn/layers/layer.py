"""What a layer is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from theano_cwrnn.backend import Variable, symbol
from theano_cwrnn.layers.layout import ONE_SENTENCE, Layout
from theano_cwrnn.layers.parameters import Arrays, Symbols

# What a graph may read for each word: the dimensions and type of each column of data.
COLUMNS = {
    "words": (1, "int32"),
    "features": (2, "int32"),
    "history": (2, "float32"),
    "parse": (2, "int32"),
    "labels": (1, "int32"),
    "intents": (1, "int32"),
    "noise": (1, "uint32"),
    "lr": (1, "float32"),
    "batch_size": (1, "int64"),
    "distinct": (1, "int32"),
    "scores": (2, "float32"),
}


@dataclass(frozen=True)
class Task:
    """The sizes that a corpus decides."""

    n_words: int  # and features of their spelling
    n_labels: int
    n_intents: int = 0
    n_bits: int = 0  # of dialogue history
    labels: tuple[str, ...] = ()  # a CRF needs their names


@dataclass(frozen=True)
class Batch:
    """The data of one step. ``batch["history"]`` is a column, with a row for each word."""

    layout: Layout = ONE_SENTENCE
    training: bool = False
    columns: dict[str, Variable] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Variable:
        if name in ("labels", "intents") and not self.training:
            raise KeyError(f"Only a graph that trains may read the {name}.")
        return self.columns.setdefault(name, symbol(name, *COLUMNS[name]))

    @property
    def inputs(self) -> list[Variable]:
        """The columns that have been asked for so far."""
        return list(self.columns.values())


class Block(NamedTuple):
    """A layer whose sizes are known.

    ``apply(p, x, batch)`` is its expression. ``p`` has just the ``arrays``, by their names here.
    x has a row for each word, and so has the result, with ``width`` columns.
    """

    arrays: Arrays
    width: int
    apply: Callable[[Symbols, Variable, Batch], Variable]


class Layer(ABC):
    """From a row for each word to a row for each word."""

    @abstractmethod
    def build(self, n_in: int, task: Task) -> Block:
        """Its arrays, its output's width and its expression, for an input of this width."""
