"""The word that a slip of the fingers was likely meant to be."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

LEAST_COUNT, MOST_WORDS = 2, 20_000
SHORTEST, LONGEST = 2, 30  # characters


@dataclass(frozen=True)
class Speller:
    """``words`` are from the commonest down."""

    words: Sequence[str] = field(repr=False)

    @classmethod
    def fit(cls, tokens: Iterable[str]) -> "Speller":
        counts = Counter(filter(_may_slip, tokens)).most_common(MOST_WORDS)
        return cls([word for word, count in counts if count >= LEAST_COUNT])

    def meant(self, typed: str) -> str | None:
        """The commonest other word that is the same once each has lost at most one letter."""
        if not _may_slip(typed):
            return None
        ranks = sorted(rank for key in _shortenings(typed) for rank in self._ranks.get(key, ()))
        return next((self.words[rank] for rank in ranks if self.words[rank] != typed), None)

    @cached_property
    def _ranks(self) -> dict[str, list[int]]:
        ranks: dict[str, list[int]] = {}
        for rank, word in enumerate(self.words):
            for key in _shortenings(word):
                ranks.setdefault(key, []).append(rank)
        return ranks


def _may_slip(word: str) -> bool:
    return SHORTEST <= len(word) <= LONGEST and not word[0].isdigit()


def _shortenings(word: str) -> Iterator[str]:
    yield word
    yield from (word[:at] + word[at + 1 :] for at in range(len(word)))
