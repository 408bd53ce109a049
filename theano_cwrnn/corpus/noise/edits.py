"""Each kind of noise, as an edit of words that know their spans. So no edit can break a label."""

import random
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from conlleval import Span

# By the script, as Unicode names it. Any other gets the Latin ones.
FILLERS = {
    "LATIN": ("uh", "um", "er", "erm", "eh", "ah", "hmm", "mm"),
    "CYRILLIC": ("э", "эм", "ну"),
    "CJK": ("嗯", "呃", "啊"),
    "HANGUL": ("음", "어"),
}
SHORTEST_CHANGED, LONGEST_ASIDE = 3, 5  # characters of a word, and words


class Word(NamedTuple):
    text: str
    span: Span | None = None


Words = list[Word]


class Editor:
    """It takes the words that it adds from ``corpus``, so it works in any language."""

    def __init__(self, corpus: Sequence[Words], rng: random.Random) -> None:
        self._corpus, self._rng = corpus, rng

    def fillers(self, words: Words, rate: float) -> Words:
        """As in "to uh boston"."""
        return self._before_some(words, rate, self._filler)

    def repeats(self, words: Words, rate: float) -> Words:
        """As in "to to boston". A copy at a span's edge is outside it."""
        edited: Words = []
        for i, word in enumerate(words):
            if self._rng.random() >= rate:
                edited.append(word)
            elif _span_across(words, i):
                edited += word, Word(word.text, _span_across(words, i + 1))
            else:
                edited += Word(word.text), word
        return edited

    def false_starts(self, words: Words, rate: float) -> Words:
        """As in "to bos boston"."""
        return self._before_some(words, rate, self._beginning)

    def side_speech(self, words: Words, rate: float) -> Words:
        """A few words that another sentence has outside its spans. The rate is of sentences."""
        if self._rng.random() >= rate or not self._asides:
            return words
        gaps = [i for i in range(len(words) + 1) if not _span_across(words, i)]
        at, aside = self._rng.choice(gaps), self._rng.choice(self._asides)
        return [*words[:at], *aside, *words[at:]]

    def slips(self, words: Words, rate: float) -> Words:
        """As in "to bsoton"."""
        return [
            word._replace(text=self._mistyped(word.text)) if self._rng.random() < rate else word
            for word in words
        ]

    def plain(self, words: Words, rate: float) -> Words:
        """No capitals, and no punctuation outside spans. The rate is of sentences."""
        if self._rng.random() >= rate:
            return words
        kept = (word for word in words if word.span or not _is_punctuation(word.text))
        return [word._replace(text=word.text.lower()) for word in kept]

    def recognition(self, words: Words, rate: float) -> Words:
        """A word is dropped, split, merged with the last or misheard, or one is inserted."""
        edited: Words = []
        for i, (text, span) in enumerate(words):
            error = self._rng.randrange(5) if self._rng.random() < rate else None
            if error == 0:
                continue
            if error == 1 and len(text) >= SHORTEST_CHANGED:
                at = self._rng.randrange(1, len(text))
                edited += Word(text[:at], span), Word(text[at:], span)
            elif error == 2 and edited and edited[-1].span == span:
                edited[-1] = Word(edited[-1].text + text, span)
            elif error == 3:
                edited += Word(self._rng.choice(self._tokens), _span_across(words, i)), words[i]
            else:  # also where a split or a merge cannot be made
                edited.append(words[i] if error is None else Word(self._misheard(text), span))
        return edited

    def _before_some(self, words: Words, rate: float, new: Callable[[str], str]) -> Words:
        edited: Words = []
        for i, word in enumerate(words):
            if self._rng.random() < rate and (text := new(word.text)):
                edited.append(Word(text, _span_across(words, i)))
            edited.append(word)
        return edited

    def _filler(self, before: str) -> str:
        script = unicodedata.name(before[0], "").partition(" ")[0]
        return self._rng.choice(FILLERS.get(script, FILLERS["LATIN"]))

    def _beginning(self, text: str) -> str:
        return text[: self._rng.randrange(1, len(text))] if len(text) >= SHORTEST_CHANGED else ""

    def _mistyped(self, text: str) -> str:
        if len(text) < SHORTEST_CHANGED:
            return text
        at = self._rng.randrange(len(text) - 1)
        this, following = text[at], text[at + 1]
        other = self._rng.choice(self._rng.choice(self._tokens))
        typed = self._rng.choice(
            [following + this, following, 2 * this + following, other + following]
        )
        return text[:at] + typed + text[at + 2 :]

    def _misheard(self, text: str) -> str:
        """A word that begins or ends alike stands in for one that sounds alike."""
        alike = [*self._by_edge[0, text[:2]], *self._by_edge[-1, text[-2:]]]
        return self._rng.choice([other for other in alike if other != text] or self._tokens)

    @cached_property
    def _tokens(self) -> list[str]:
        return [word.text for words in self._corpus for word in words]

    @cached_property
    def _by_edge(self) -> dict[tuple[int, str], list[str]]:
        table = defaultdict[tuple[int, str], list[str]](list)
        for text in dict.fromkeys(self._tokens):
            table[0, text[:2]].append(text)
            table[-1, text[-2:]].append(text)
        return table

    @cached_property
    def _asides(self) -> list[Words]:
        runs = (run for words in self._corpus for run in groupby(words, lambda word: word.span))
        outside = (list(run)[:LONGEST_ASIDE] for span, run in runs if span is None)
        return [run for run in outside if len(run) > 1]


def _span_across(words: Words, gap: int) -> Span | None:
    """That of the words on both sides of the gap before this place."""
    is_inside = 0 < gap < len(words) and words[gap - 1].span == words[gap].span
    return words[gap].span if is_inside else None


def _is_punctuation(text: str) -> bool:
    return all(unicodedata.category(character)[0] == "P" for character in text)
