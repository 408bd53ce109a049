"""The values of training and of the user's lists, by which a disfluent one can be told."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, starmap
from zlib import crc32

import numpy as np

from theano_cwrnn.corpus.noise.languages import Language
from theano_cwrnn.corpus.values.known import ANY_SLOT, synonym_key

_EVERY_NUMERAL = (*range(101), 1000)


@dataclass(frozen=True)
class SeenValues:
    """A checksum of each, and the language's markers and words for numbers."""

    checksums: bytes = field(repr=False)
    markers: Sequence[str]
    numerals: Sequence[str]

    @classmethod
    def of(cls, values: Iterable[tuple[str, str]], language: Language) -> "SeenValues":
        """From each one's slot and text."""
        checksums = np.array(sorted(set(starmap(_checksum, values))), "<u4")
        spelt = (language.spelt_out(str(n)) for n in _EVERY_NUMERAL if language.code)
        return cls(checksums.tobytes(), language.markers, sorted(set[str]().union(*spelt)))

    def has(self, slot: str, text: str) -> bool:
        return not self._checksums.isdisjoint((_checksum(slot, text), _checksum(ANY_SLOT, text)))

    def inner_markers(self, words: Sequence[str]) -> set[int]:
        """The places of their words. One at an edge may well mean something: right knee."""
        inner = list(map(str.lower, words[1:-1]))
        found = {i for i, word in enumerate(inner, 1) if word in self.markers}
        pairs = (i for i, pair in enumerate(pairwise(inner), 1) if " ".join(pair) in self.markers)
        return found.union(*((i, i + 1) for i in pairs))

    def is_of_a_code(self, word: str) -> bool:
        """Whether it is a number or a letter. In a language that we do not know, any may be."""
        is_number = word[0].isdigit() or word.lower() in self.numerals
        return is_number or len(word) == 1 or not self.numerals

    @cached_property
    def _checksums(self) -> frozenset[int]:
        return frozenset(np.frombuffer(self.checksums, "<u4").tolist())


def _checksum(slot: str, value: str) -> int:
    return crc32(f"{slot} {synonym_key(value)}".encode(errors="surrogatepass"))
