"""The kinds of noise by name, and noisy copies of labelled sentences."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from conlleval import spans
from theano_cwrnn.corpus.noise.edits import Editor, Word, Words
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.corpus.text_files import excerpt
from theano_cwrnn.errors import UserError


class Kind(NamedTuple):
    edit: Callable[[Editor, Words, float], Words]
    usual_rate: float


KINDS = {
    "fillers": Kind(Editor.fillers, 0.1),
    "repeats": Kind(Editor.repeats, 0.1),
    "false-starts": Kind(Editor.false_starts, 0.1),
    "side-speech": Kind(Editor.side_speech, 0.5),
    "slips": Kind(Editor.slips, 0.1),
    "plain": Kind(Editor.plain, 1.0),
    "recognition": Kind(Editor.recognition, 0.2),
}
EVERY_KIND = "all"


@dataclass(frozen=True)
class Noise:
    """One of `KINDS`, and the share of words or sentences that get it."""

    kind: str
    rate: float

    def added_to(self, sentences: Sequence[Sentence], seed: int = 0) -> Split:
        """The same seed gives the same copies. Their labels are IOB2, and none loses every word."""
        clean = list(map(_with_spans, sentences))
        editor, edit = Editor(clean, random.Random(seed)), KINDS[self.kind].edit
        noisy = (words and (edit(editor, words, self.rate) or words) for words in clean)
        return tuple(map(_labelled, noisy, sentences))


def noises_named(options: Iterable[str]) -> list[Noise]:
    """From texts such as "fillers", "slips:0.2,repeats" and "all"."""
    parts = (part.strip() for option in options for part in option.lower().split(","))
    return list(dict.fromkeys(noise for part in parts for noise in _named(part)))


def _named(part: str) -> list[Noise]:
    name, colon, typed = part.partition(":")
    if (name := name.strip().replace("_", "-")) not in (*KINDS, EVERY_KIND):
        raise UserError(
            f"There is no noise {excerpt(name)}. Give {EVERY_KIND}, or one of {', '.join(KINDS)}, "
            "with any rate as in slips:0.2."
        )
    kinds = KINDS if name == EVERY_KIND else [name]
    return [Noise(kind, _rate(typed) if colon else KINDS[kind].usual_rate) for kind in kinds]


def _rate(typed: str) -> float:
    with suppress(ValueError):
        if 0 <= (rate := float(typed)) <= 1:
            return rate
    raise UserError(
        f"The rate of noise is {excerpt(typed)}. Give a share from 0 to 1, such as 0.2."
    )


def _with_spans(sentence: Sentence) -> Words:
    owners = {i: span for span in spans(sentence.labels) for i in range(span.start, span.end)}
    return [Word(text, owners.get(i)) for i, text in enumerate(sentence.words)]


def _labelled(words: Words, clean: Sentence) -> Sentence:
    labels: list[str] = []
    for span, run in groupby(words, lambda word: word.span):
        prefixes = ("I" if place else "B" for place, _ in enumerate(run))
        labels += ("O" if not span else f"{p}-{span.type}" if span.type else p for p in prefixes)
    texts = tuple(word.text for word in words)
    return Sentence(texts, tuple(labels), clean.file, clean.line, clean.intent, clean.turn)
