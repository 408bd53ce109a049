"""Fitting spans of every size into the few fixed shapes that a device is compiled for."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

SHORTEST = 16
FILLERS = {"words": -1}  # as a padded graph expects; every other column is filled with zeros


class Call(NamedTuple):
    """The arguments of a `Program`."""

    spans: NDArray[np.int64]
    arrays: Mapping[str, NDArray[Any]]


class Rectangle(NamedTuple):
    """Room for ``abreast`` sentences of ``length`` words."""

    length: int
    abreast: int


class Schedule(NamedTuple):
    """Several calls in lockstep. Each step takes the smallest rectangle that fits all its spans."""

    rectangles: tuple[Rectangle, ...]
    choices: NDArray[np.int32]  # a rectangle's number for each step
    places: NDArray[np.int32]  # by call and step: its span's start, length and sentences abreast


def schedule(calls: Sequence[Call], *, interleaved: bool) -> Schedule:
    """The rectangles do not depend on the order of the spans, so every epoch has the same."""
    starts, ends = np.stack([call.spans.T for call in calls], axis=1)
    abreast = np.ones_like(starts)
    if interleaved:
        abreast = np.stack([call.arrays["abreast"][call.spans[:, 0]] for call in calls])
    lengths = (ends - starts) // abreast
    doubled = 2 ** np.ceil(np.log2(lengths.clip(SHORTEST))).astype(int)
    rooms = np.minimum(doubled, lengths.max())
    sizes = np.unique(rooms)
    # Only where the calls differ can a long sentence share its step with a wide batch.
    alike = (rooms == rooms[0]).all()
    widths = [abreast[rooms == size].max() if alike else abreast.max() for size in sizes]
    return Schedule(
        tuple(Rectangle(int(size), int(width)) for size, width in zip(sizes, widths, strict=True)),
        np.searchsorted(sizes, rooms.max(axis=0)).astype(np.int32),
        np.stack([starts, lengths, abreast], axis=2).astype(np.int32),
    )


def with_filler(name: str, column: NDArray[Any]) -> NDArray[Any]:
    """A column with one more row, which stands wherever a rectangle has no word."""
    filler = np.full((1, *column.shape[1:]), FILLERS.get(name, 0), column.dtype)
    return np.concatenate([column, filler])
