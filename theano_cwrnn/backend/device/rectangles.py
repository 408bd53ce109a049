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

    @property
    def words(self) -> int:
        return len(self.arrays["words"])


class Rectangle(NamedTuple):
    """Room for ``batch_size`` sentences of ``length`` words."""

    length: int
    batch_size: int


class Schedule(NamedTuple):
    """Several calls in lockstep. Each step takes the smallest rectangle that fits all its spans."""

    rectangles: tuple[Rectangle, ...]
    choices: NDArray[np.int32]  # a rectangle's number for each step, and then -1
    places: NDArray[np.int32]  # by call and step: start, length, batch size; then zeros


def schedule(calls: Sequence[Call], *, interleaved: bool) -> Schedule:
    """Sizes are rounded up, and the order of the spans changes none, so epochs share a compile."""
    steps = max(len(call.spans) for call in calls)
    places = np.zeros((len(calls), doubled(steps + 1), 3), np.int32)
    for place, (spans, arrays) in zip(places, calls, strict=True):
        starts, ends = spans.T
        batch_size = arrays["batch_size"][starts] if interleaved else np.ones_like(starts)
        place[: len(spans)] = np.stack([starts, (ends - starts) // batch_size, batch_size], axis=1)
    rooms, batch_size = doubled(places[:, :steps, 1].clip(SHORTEST)), places[:, :steps, 2]
    # Only where the calls differ can a long sentence share its step with a wide batch.
    alike, lengths, rectangles = (rooms == rooms[0]).all(), np.unique(rooms), []
    for length in lengths:
        needed = batch_size[rooms == length] if alike else batch_size
        rectangles.append(Rectangle(int(length), int(min(doubled(needed.max()), batch_size.max()))))
    choices = np.full(places.shape[1], -1, np.int32)
    choices[:steps] = np.searchsorted(lengths, rooms.max(axis=0))
    return Schedule(tuple(rectangles), choices, places)


def doubled(least: Any) -> Any:
    """The first power of two that is large enough."""
    return 2 ** np.ceil(np.log2(least)).astype(int)


def filled(name: str, column: NDArray[Any], words: int) -> NDArray[Any]:
    """A column with room for this many words. Its last row stands wherever there is no word."""
    shape = (doubled(words + 1) - len(column), *column.shape[1:])
    return np.concatenate([column, np.full(shape, FILLERS.get(name, 0), column.dtype)])
