"""What a layer learns, and the fixed arrays that shape it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend import Variable

Role: TypeAlias = Literal["embedding", "weight", "filter", "bias", "state"]
Symbols: TypeAlias = Mapping[str, Variable]


@dataclass(frozen=True)
class Parameter:
    """An array that training changes."""

    role: Role
    shape: tuple[int, ...]
    mask: NDArray[np.bool_] | None = None  # where it is false, the entry does not exist

    @property
    def count(self) -> int:
        """How many numbers are learned."""
        return int(np.prod(self.shape) if self.mask is None else self.mask.sum())

    @property
    def fan_in(self) -> int:
        """How many numbers feed one output."""
        return self.count if self.role == "filter" else self.shape[0]

    def draw(self, rng: np.random.Generator, scale: float) -> NDArray[np.float32]:
        """Biases and first states start at zero, the rest at ``scale * U(-1, 1)``."""
        if self.role in ("bias", "state"):
            return np.zeros(self.shape, np.float32)
        values = scale * rng.uniform(-1, 1, self.shape)
        return (values if self.mask is None else values * self.mask).astype(np.float32)


# Sizes and periods are arrays too, not constants in the graph, so one compile serves them all.
Arrays: TypeAlias = dict[str, Parameter | NDArray[Any]]


def dense(n_in: int, n_out: int, suffix: str = "") -> Arrays:
    """The weights and bias of ``dot(x, W) + b``."""
    return {
        f"W{suffix}": Parameter("weight", (n_in, n_out)),
        f"b{suffix}": Parameter("bias", (n_out,)),
    }


def under(prefix: str, arrays: Arrays) -> Arrays:
    """Keep one layer's names apart from another's."""
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def within(prefix: str, p: Symbols) -> Symbols:
    """The symbols of a layer named by `under`, by their own names."""
    start = f"{prefix}."
    return {name.removeprefix(start): p[name] for name in p if name.startswith(start)}
