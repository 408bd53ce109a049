"""What runs on the device: a graph's step, mapped over networks and looped over a schedule."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from theano_cwrnn.backend.device.rectangles import Rectangle
from theano_cwrnn.backend.device.tracing import trace
from theano_cwrnn.backend.library import Variable

Arrays = dict[str, Any]


class Step(NamedTuple):
    """A derived graph, and the values of those inputs that decide its shapes."""

    inputs: tuple[Variable, ...]
    results: tuple[Variable, ...]  # the outputs, and then the new values of `updated`
    updated: tuple[str, ...]
    sizes: tuple[tuple[str, int], ...]
    may_idle: bool  # whether some network has fewer spans than another

    def take(
        self, rectangle: Rectangle, state: Arrays, fixed: Arrays, columns: Arrays, place: Any
    ) -> tuple[Arrays, list[Any], Any]:
        """One network on one span: its new state, its outputs, and the rows that they are for."""
        start, length, batch_size = place
        word, sentence = np.indices(rectangle).reshape(2, -1)
        present = (word < length) & (sentence < batch_size)
        rows = jnp.where(present, start + word * batch_size + sentence, len(columns["words"]) - 1)
        known = dict(self.sizes) | {"batch_size": np.full(len(rows), rectangle.batch_size)}
        arrays = state | fixed | {name: column[rows] for name, column in columns.items()}
        given = {
            v: np.asarray(known[v.name], v.dtype) if v.name in known else arrays[v.name]
            for v in self.inputs
        }
        results, n = trace(self.results, given), len(self.results) - len(self.updated)
        new = dict(zip(self.updated, results[n:], strict=True))
        if self.may_idle:  # this copies all the embeddings, so it is not done otherwise
            new = jax.tree.map(partial(jnp.where, length > 0), new, state)
        return new, results[:n], rows


def in_lockstep(
    step: Step,
    rectangles: Sequence[Rectangle],
    state: Arrays,
    fixed: Arrays,
    columns: Arrays,
    places: Any,
    choices: Any,
) -> Any:
    """The last state and the outputs. Arrays have a first axis of networks, but for ``choices``."""

    def take(rectangle: Rectangle, state: Arrays, i: Any) -> Any:
        return jax.vmap(partial(step.take, rectangle))(state, fixed, columns, places[:, i])

    def advance(rectangle: Rectangle, now: Any) -> Any:
        i, state, outputs = now
        state, values, rows = take(rectangle, state, i)
        put = jax.vmap(lambda output, rows, value: output.at[rows].set(value))
        return i + 1, state, [put(o, rows, v) for o, v in zip(outputs, values, strict=True)]

    def is_chosen(number: int, now: Any) -> Any:
        return choices[now[0]] == number

    # A loop for each rectangle, since a loop updates the weights in place and a branch may not.
    def advance_each(now: Any) -> Any:
        for number, rectangle in enumerate(rectangles):
            now = jax.lax.while_loop(partial(is_chosen, number), partial(advance, rectangle), now)
        return now

    _, values, _ = jax.eval_shape(partial(take, rectangles[0]), state, 0)
    outputs = [jnp.zeros(columns["words"].shape + v.shape[2:], v.dtype) for v in values]
    start = (0, state, outputs)
    return jax.lax.while_loop(lambda now: choices[now[0]] >= 0, advance_each, start)[1:]
