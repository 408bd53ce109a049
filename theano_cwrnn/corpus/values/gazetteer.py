"""Finding a sentence's words in lists of values, as a feature of each word."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from theano_cwrnn.corpus.tokens import tokenise

UNLISTED = -1
ALONE, FIRST, INSIDE, LAST = range(PLACES := 4)  # of a word in a value
LONGEST_WORD = 1000  # characters. No value is longer
_OPTIONAL_SIGNS = str.maketrans("", "", ".'\u2019")


@dataclass(frozen=True)
class Gazetteer:
    """Values that are in the same lists form a group, which has their `listing_key` a line."""

    groups: Sequence[bytes] = field(repr=False)

    @classmethod
    def of(cls, lists: Iterable[Iterable[str]]) -> "Gazetteer":
        """From each list's keys."""
        members: dict[str, tuple[int, ...]] = {}
        for number, listed in enumerate(lists):
            for key in set(listed) - {""}:
                members[key] = (*members.get(key, ()), number)
        groups: dict[tuple[int, ...], list[str]] = {}
        for key in sorted(members):
            groups.setdefault(members[key], []).append(key)
        return cls(["\n".join(keys).encode() for keys in groups.values()])

    @property
    def size(self) -> int:
        """How many features there are: one for each group and place."""
        return PLACES * len(self.groups)

    def features(self, words: Sequence[str]) -> list[int]:
        """One for each word, or `UNLISTED`. From the left, the longest value wins."""
        keys, found = [_remembered_key(word[:LONGEST_WORD]) for word in words], list[int]()
        while (start := len(found)) < len(keys):
            group, length = self._longest(keys, start) if keys[start] else (0, 0)
            places = [ALONE] if length == 1 else [FIRST, *[INSIDE] * (length - 2), LAST]
            found += [PLACES * group + place for place in places] if length else [UNLISTED]
        return found

    def _longest(self, keys: list[str], start: int) -> tuple[int, int]:
        (values, groups), phrase, at, longest = self._sorted, "", 0, (0, 0)
        for end in range(start, len(keys)):
            phrase = f"{phrase} {keys[end]}".strip()
            at = bisect_left(values, phrase, at)
            if at == len(values) or not values[at].startswith(phrase):
                break
            if keys[end] and values[at] == phrase:
                longest = groups[phrase], end + 1 - start
        return longest

    @cached_property
    def _sorted(self) -> tuple[list[str], dict[str, int]]:
        lines = (group.decode().split("\n") for group in self.groups)
        groups = {key: number for number, keys in enumerate(lines) for key in keys}
        return sorted(groups), groups


def listing_key(text: str) -> str:
    """Its words without signs, so that a value is found however a corpus splits it."""
    words = (word.translate(_OPTIONAL_SIGNS) for word in tokenise(text.casefold()).words)
    return " ".join(word for word in words if word[:1].isalnum())


_remembered_key = lru_cache(2**14)(listing_key)
