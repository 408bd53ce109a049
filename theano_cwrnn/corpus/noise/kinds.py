"""The kinds of noise by name, and noisy copies of labelled sentences."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from theano_cwrnn.corpus.noise.edits import Editor, Lexicon
from theano_cwrnn.corpus.noise.words import Words, labelled, with_spans
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.corpus.text_files import excerpt
from theano_cwrnn.errors import UserError


class Kind(NamedTuple):
    edit: Callable[[Editor, Words, float], Words]
    usual_rate: float


KINDS = {
    "fillers": Kind(Editor.fillers, 0.1),
    "markers": Kind(Editor.markers, 0.1),
    "repeats": Kind(Editor.repeats, 0.1),
    "stray-words": Kind(Editor.stray_words, 0.1),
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

    def __str__(self) -> str:
        return f"{self.kind}:{self.rate:g}"

    def added_to(self, sentences: Sequence[Sentence], seed: int = 0) -> Split:
        """The same seed gives the same copies. Their labels are IOB2, and none loses every word."""
        clean = list(map(with_spans, sentences))
        editor = Editor(Lexicon(clean), random.Random(seed))
        return tuple(map(labelled, (self.edit(editor, words) for words in clean), sentences))

    def edit(self, editor: Editor, words: Words) -> Words:
        return words and (KINDS[self.kind].edit(editor, words, self.rate) or words)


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
