"""The words that a tagger passes over: sounds of hesitation, and a word that is said again."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import pairwise, starmap
from zlib import crc32

import numpy as np

from conlleval import spans
from theano_cwrnn.corpus.noise.languages import language_of
from theano_cwrnn.corpus.remembered import Remembered
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.values.known import ANY_SLOT, synonym_key

# However long they are drawn out. The second kind are also words, as "um" and "er" are in German.
_SOUND = re.compile(
    r"[uäöø]+h+m*|[ae]+h+m+|e+r+m+|e+u+h+m*|h+m+|m+h+m*|m{3,}|u+m{2,}|u{2,}m|[ae]{2,}h+|[ae]h{2,}"
    r"|heu+|e{3,}|[äö]{2,}|y{3,}|э+м*|м{3,}|хм+|呃|嗯"
)
_SOUND_OR_WORD = re.compile(r"um|er+|[ae]h|ну|啊|음|어")
_PAUSES = frozenset(",.…，、")  # noqa: RUF001
_FILLER = ""  # in place of a word's key
OFTEN_DOUBLED = 0.01  # as a share of a word's uses
RAREST_WORD = 1e-4  # as a share of the training words. A sound that is rarer is a filler after all


class Disfluency(Enum):
    FILLER, REPEAT = "filler", "repeat"


@dataclass(frozen=True)
class Disfluencies:
    """What the training sentences show to be no disfluency."""

    real_words: Sequence[str] = ()  # though they sound like a hesitation
    doubled: Sequence[str] = ()  # at a span's edge, as in "play Play That Song"
    values: bytes = field(default=b"", repr=False)  # a checksum of each that is known
    markers: Sequence[str] = ()  # the network is shown these, as they are often real words

    @classmethod
    def fit(cls, sentences: Sequence[Sentence], listed: Iterable[str] = ()) -> "Disfluencies":
        """``listed`` are values beside those of the sentences."""
        counts, at_edges, meetings = Counter[str](), Counter[str](), Counter[str]()
        values = {(ANY_SLOT, value) for value in listed}
        for sentence in sentences:
            counts.update(words := [word.casefold() for word in sentence.words])
            gaps = set[int]()
            for span in spans(sentence.labels):
                values.add((span.type, "".join(words[span.start : span.end])))
                at_edges.update({words[span.start], words[span.end - 1]})
                gaps |= {span.start, span.end}
            for gap in gaps - {0, len(words)}:
                if (kind := _kind(words[gap])) == _kind(words[gap - 1]):
                    meetings[kind] += 1
        kinds = Counter(map(_kind, counts.elements()))
        doubled = sorted(kind for kind in meetings if meetings[kind] > OFTEN_DOUBLED * kinds[kind])
        uses = {word: at_edges[word] for word in filter(_SOUND.fullmatch, counts)}
        uses |= {word: counts[word] for word in filter(_SOUND_OR_WORD.fullmatch, counts)}
        real = sorted(word for word in uses if uses[word] > RAREST_WORD * counts.total())
        checksums = np.array(sorted(set(starmap(_checksum, values))), "<u4")
        return cls(real, doubled, checksums.tobytes(), language_of(list(counts.elements())).markers)

    def find(self, words: Sequence[str]) -> dict[int, Disfluency]:
        """By their places. A sentence of nothing else has none."""
        keys = list(map(self._key, words))
        if _FILLER not in keys and not any(map(str.__eq__, keys, keys[1:])):
            return {}
        found = dict.fromkeys(_fillers(words, keys), Disfluency.FILLER)
        fluent = [i for i in range(len(words)) if i not in found]
        for before, i in pairwise(fluent):
            if (
                keys[before] == keys[i]
                and keys[i][:1].isalnum()
                and _kind(keys[i]) not in self.doubled
            ):
                found[i] = Disfluency.REPEAT
        return found if fluent else {}

    def markers_among(self, words: Sequence[str]) -> set[int]:
        """The places of their words."""
        folded, markers = list(map(str.lower, words)), self.markers
        found = {i for i, word in enumerate(folded) if word in markers}
        pairs = (i for i, pair in enumerate(pairwise(folded)) if " ".join(pair) in markers)
        return found.union(*((i, i + 1) for i in pairs))

    @cached_property
    def marker_words(self) -> frozenset[str]:
        return frozenset(" ".join(self.markers).split())

    def is_value(self, slot: str, text: str) -> bool:
        return not self._values.isdisjoint((_checksum(slot, text), _checksum(ANY_SLOT, text)))

    @cached_property
    def _key(self) -> Callable[[str], str]:
        def key(word: str) -> str:
            folded = word.casefold()
            is_sound = _SOUND.fullmatch(folded) or _SOUND_OR_WORD.fullmatch(folded)
            return _FILLER if is_sound and folded not in self.real_words else folded

        return Remembered(key).__getitem__

    @cached_property
    def _values(self) -> frozenset[int]:
        return frozenset(np.frombuffer(self.values, "<u4").tolist())


def _fillers(words: Sequence[str], keys: Sequence[str]) -> set[int]:
    """With the marks of a pause around them. Capitals make a name of one, as in Umm Kulthum."""
    is_shouted, found = "".join(words).isupper(), set()
    for i, word in enumerate(words):
        opens = word.istitle() and (i == 0 or not words[i - 1][:1].isalnum())
        if keys[i] == _FILLER and (word == word.lower() or opens or is_shouted):
            found.add(i)
            for step in (-1, 1):
                near = i + step
                while 0 <= near < len(words) and words[near] in _PAUSES:
                    found.add(near)
                    near += step
    return found


def _kind(word: str) -> str:
    """Where any two numbers meet, as in "for 4 7 pm", two equal ones may."""
    return "0" if word[:1].isdigit() else word


def _checksum(slot: str, value: str) -> int:
    return crc32(f"{slot} {synonym_key(value)}".encode(errors="surrogatepass"))
