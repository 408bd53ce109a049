"""From the recurrent layers' output to scores: the terms that a model may add to ``h Wo + bo``."""

from collections.abc import Sequence

import numpy as np

from theano_cwrnn.backend import T, Variable
from theano_cwrnn.layers.layout import Layout
from theano_cwrnn.layers.parameters import Arrays, Parameter, Symbols, dense

HISTORY_UNITS = 64


def history_arrays(n_bits: int, n_labels: int) -> Arrays:
    return dense(n_bits, HISTORY_UNITS, "d") | {
        "Wdo": Parameter("weight", (HISTORY_UNITS, n_labels))
    }


def from_history(p: Symbols, bits: Variable) -> Variable:
    """Vukotić et al.: the bits go through a dense layer, which joins the state."""
    return T.dot(T.tanh(T.dot(bits, p["Wd"]) + p["bd"]), p["Wdo"])


def from_whole_sentence(h: Variable, W: Variable, layout: Layout) -> Variable:
    """The sentence's mean state times W, at each of its words."""
    return layout.at_each_word(T.dot(layout.means(h), W), h)


def part_arrays(n_in: int, labels: Sequence[str]) -> Arrays:
    """``B-from.city`` has the parts B, from.city, from and city. Only shared ones are kept."""
    columns: dict[tuple[int, str], list[int]] = {}
    for number, label in enumerate(labels):
        role, _, kind = label[2:].rpartition(".")
        for part in enumerate([label[0], label[2:], role, kind]):
            columns.setdefault(part, []).append(number)
    shared = sorted({tuple(numbers) for numbers in columns.values() if len(numbers) > 1}) or [()]
    parts = np.array([np.isin(range(len(labels)), numbers) for numbers in shared], np.float32)
    return {"parts": parts, "Wp": Parameter("bias", (n_in, len(parts)))}


def with_parts(p: Symbols) -> dict[str, Variable]:
    """Symbols or arrays, where a label's output weights also get those of its parts."""
    return {**p, "Wo": p["Wo"] + p["Wp"].dot(p["parts"])} if "parts" in p else dict(p)
