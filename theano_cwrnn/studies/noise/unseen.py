"""Noise from a second generator. Some rows have fillers that the default knows, and say so."""

import random
from collections.abc import Callable, Sequence
from functools import partial

from theano_cwrnn.corpus.noise.words import Word, Words, labelled, span_across, with_spans
from theano_cwrnn.corpus.splits import Split

KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
SLIP_RATE = 0.1
_NEIGHBOURS = {
    key: row[max(i - 1, 0) : i] + row[i + 1 : i + 2]
    for row in KEYBOARD
    for i, key in enumerate(row)
}


def _with_filler_and_repeat(fillers: Sequence[str], words: Words, rng: random.Random) -> Words:
    at = rng.randrange(len(words))
    words = [*words[: at + 1], *words[at:]]
    at = rng.randrange(len(words) + 1)
    added = (Word(text, span_across(words, at)) for text in rng.choice(fillers).split())
    return [*words[:at], *added, *words[at:]]


def _with_keyboard_slips(words: Words, rng: random.Random) -> Words:
    def mistyped(text: str) -> str:
        at = rng.randrange(len(text))
        key, wrong = text[at], rng.choice(_NEIGHBOURS.get(text[at], text[at]))
        return (
            text[:at] + rng.choice([wrong, key + wrong, wrong + key, ""]) + text[at + 1 :] or text
        )

    return [w._replace(text=mistyped(w.text)) if rng.random() < SLIP_RATE else w for w in words]


EDITS: dict[str, Callable[[Words, random.Random], Words]] = {
    "A repeat, and uh (known)": partial(_with_filler_and_repeat, ["uh"]),
    "A repeat, and uhm, ähm, euh or mmh (known sounds)": partial(
        _with_filler_and_repeat, ["uhm", "ähm", "euh", "mmh"]
    ),
    "A repeat, and like, well or you know (known)": partial(
        _with_filler_and_repeat, ["like", "well", "you know"]
    ),
    "A repeat, and honestly, kinda or let me see (unknown)": partial(
        _with_filler_and_repeat, ["honestly", "kinda", "let me see"]
    ),
    "A neighbouring key, in a tenth of the words": _with_keyboard_slips,
}


def unseen_tests(sentences: Split) -> dict[str, Split]:
    """Each has the sentences three times over, as one copy of a small split is mostly chance."""
    rng = random.Random(0)
    return {
        name: tuple(labelled(edit(with_spans(s), rng), s) for s in sentences * 3 if s.words)
        for name, edit in EDITS.items()
    }
