"""What a word's spelling says, so that one never seen can still be tagged."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

SPELLINGS_A_WORD = 7
LONGEST_AFFIXES = 2, 6  # the places of a prefix and a suffix among them

_RUNS = re.compile(r"(?<=(\D))\1+|(?<=\d{5})\d+")


def spellings(form: str, written: str) -> list[str]:
    """The shape of a word as it was written, and the affixes of its normal form."""
    prefixes = "p2" + form[:2], "p3" + form[:3]
    suffixes = "s1" + form[-1:], "s2" + form[-2:], "s3" + form[-3:], "s4" + form[-4:]
    return ["=" + shape(written), *prefixes, *suffixes]


def shape(word: str) -> str:
    """Such as "Aa-00" for "Apollo-13". Runs of letters count once, and up to five digits count."""
    return _RUNS.sub("", "".join(map(_kind, word)))


def shared_spellings(words: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    """Those of two words or more. The rest would only repeat what one word's embedding says."""
    counts = Counter(spelling for word in words for spelling in spellings(*word))
    return tuple(sorted(spelling for spelling, count in counts.items() if count > 1))


@cache
def _kind(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Lo":  # a script with no case goes by its initial: CJK, Hiragana, Katakana
        return unicodedata.name(character, "?")[0]
    return {"Lu": "A", "Ll": "a", "Nd": "0", "Mn": "", "Mc": ""}.get(category, character)
