"""The words that a tagger passes over: sounds of hesitation, and a word that is said again."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import pairwise

from conlleval import spans
from theano_cwrnn.corpus.noise.languages import language_of
from theano_cwrnn.corpus.remembered import Remembered
from theano_cwrnn.corpus.sentence import Sentence

# However long they are drawn out. The second kind are also words, as "um" and "er" are in German.
_SOUND = re.compile(
    r"[uäöø]+h+m*|[ae]+h+m+|e+r+m+|e+u+h+m*|h+m+|m+h+m*|m{3,}|u+m{2,}|u{2,}m|[ae]{2,}h+|[ae]h{2,}"
    r"|heu+|e{3,}|[äö]{2,}|э+м*|м{3,}|хм+|呃|嗯"
)
_SOUND_OR_WORD = re.compile(r"um|er+|[ae]h|ну|啊|음|어")
_PAUSES = frozenset(",.…，、-–—()")  # noqa: RUF001
_FILLER = ""  # in place of a word's key
OFTEN_DOUBLED = 0.01  # as a share of a word's uses
RAREST_WORD = 1e-4  # as a share of the training words. A sound that is rarer is a filler after all


class Disfluency(Enum):
    FILLER, REPEAT = "filler", "repeat"


@dataclass(frozen=True)
class Disfluencies:
    """What the training sentences show to be no disfluency."""

    real_words: Sequence[str] = ()  # though they sound like a hesitation
    real_pairs: Sequence[str] = ()  # of neighbours in a value, as in "umm qasr"
    doubled: Sequence[str] = ()  # at a span's edge, as in "play Play That Song"

    @classmethod
    def fit(cls, sentences: Sequence[Sentence], listed: Iterable[str] = ()) -> "Disfluencies":
        """``listed`` are values beside those of the sentences."""
        counts, meetings = Counter[str](), Counter[str]()
        values = [value.casefold().split() for value in listed]
        for sentence in sentences:
            counts.update(words := [word.casefold() for word in sentence.words])
            found = spans(sentence.labels)
            values += (words[span.start : span.end] for span in found)
            for gap in {edge for span in found for edge in (span.start, span.end)}:
                if 0 < gap < len(words) and _kind(words[gap]) == _kind(words[gap - 1]):
                    meetings[_kind(words[gap])] += 1
        kinds = Counter(map(_kind, counts.elements()))
        doubled = sorted(kind for kind in meetings if meetings[kind] > OFTEN_DOUBLED * kinds[kind])

        sounds = set(filter(_is_sound, set[str]().union(*values)))
        values = [value for value in values if not sounds.isdisjoint(value)]
        pairs = {" ".join(pair) for value in values for pair in pairwise(value) if sounds & {*pair}}
        least = RAREST_WORD * counts.total()
        real = {word for word in filter(_SOUND_OR_WORD.fullmatch, counts) if counts[word] > least}
        real |= {value[0] for value in values if len(value) == 1}
        real |= {*language_of(list(counts.elements())).words_like_sounds.split()}
        return cls(sorted(real), sorted(pairs), doubled)

    def find(self, words: Sequence[str]) -> dict[int, Disfluency]:
        """By their places. A sentence of nothing else has none."""
        keys = list(map(self._key, words))
        if _FILLER not in keys and not any(map(str.__eq__, keys, keys[1:])):
            return {}
        found = dict.fromkeys(self._fillers(words, keys), Disfluency.FILLER)
        fluent = [i for i in range(len(words)) if i not in found]
        for before, i in pairwise(fluent):
            if (
                keys[before] == keys[i]
                and keys[i][:1].isalnum()
                and _kind(keys[i]) not in self.doubled
            ):
                found[i] = Disfluency.REPEAT
        return found if fluent else {}

    def _fillers(self, words: Sequence[str], keys: Sequence[str]) -> set[int]:
        """With the marks of a pause around them. Capitals make a name of one: Umm Kulthum."""
        is_shouted = sum(map(str.isupper, words)) > 1 and "".join(words).isupper()
        found = set[int]()
        for i in (i for i, key in enumerate(keys) if key == _FILLER):
            opens = words[i].istitle() and (i == 0 or not words[i - 1][:1].isalnum())
            pairs = pairwise(map(str.casefold, words[max(i - 1, 0) : i + 2]))
            is_real = any(" ".join(pair) in self.real_pairs for pair in pairs)
            if (words[i] == words[i].lower() or opens or is_shouted) and not is_real:
                found |= {i, *_pauses(words, i, -1), *_pauses(words, i, 1)}
        return found

    @cached_property
    def _key(self) -> Callable[[str], str]:
        def key(word: str) -> str:
            folded = word.casefold()
            return _FILLER if _is_sound(folded) and folded not in self.real_words else folded

        return Remembered(key).__getitem__


def _is_sound(folded: str) -> bool:
    return bool(_SOUND.fullmatch(folded) or _SOUND_OR_WORD.fullmatch(folded))


def _pauses(words: Sequence[str], at: int, step: int) -> Iterator[int]:
    while 0 <= (at := at + step) < len(words) and words[at] in _PAUSES:
        yield at


def _kind(word: str) -> str:
    """Where any two numbers meet, as in "for 4 7 pm", two equal ones may."""
    return "0" if word[:1].isdigit() else word
