"""Tagging schemes: the ways in which labels mark where a chunk starts and ends."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise

from conlleval.rules import judge_gap
from conlleval.tags import parse_tag

# The prefixes of a chunk's only word, and of its first, middle and last words.
SCHEMES = {
    "IOB1": "IIII",  # but B just after a chunk of the same slot
    "IOB2": "BBII",
    "IOE1": "IIII",  # but E just before a chunk of the same slot
    "IOE2": "EIIE",
    "BIOES": "SBIE",
    "BILOU": "UBIL",
    "BMES": "SBME",
}


def detect_scheme(rows_of_labels: Iterable[Sequence[str]]) -> str:
    """The scheme that most chunks follow. With no chunks it is IOB2."""
    pairs = Counter(pairwise(chain.from_iterable(("O", *row, "O") for row in rows_of_labels)))
    used = {label[0].upper() for _, label in pairs}
    if used & {"L", "U"}:
        return "BILOU"
    if "M" in used:
        return "BMES"
    if "S" in used or {"B", "E"} <= used:
        return "BIOES"
    # The schemes numbered 1 and 2 differ only at a chunk's edge with no like chunk beyond it.
    opens, closes = Counter[str](), Counter[str]()
    for (left, right), count in pairs.items():
        if "O" in (left, right) or left[2:] != right[2:]:
            closes[left[0].upper()] += count
            opens[right[0].upper()] += count
    if "E" in used:
        return "IOE1" if closes["I"] > closes["E"] else "IOE2"
    return "IOB1" if opens["I"] > 4 * opens["B"] else "IOB2"


def to_iob2(labels: Sequence[str]) -> tuple[str, ...]:
    """The same chunks, as the scorer finds them by default, in IOB2."""
    return tuple(map(_in_iob2, ("O", *labels), labels))


def from_iob2(labels: Sequence[str], scheme: str) -> tuple[str, ...]:
    """The same chunks in another scheme. A chunk may open with ``I``, as predictions do."""
    only, first, middle, last = tuple(SCHEMES[scheme])
    clean, written = ("O", *to_iob2(labels), "O"), []
    for before, label, after in zip(clean, clean[1:], clean[2:], strict=False):
        if label == "O":
            written.append(label)
            continue
        starts, ends, slot = label[0] == "B", after[0] != "I", label[1:]
        prefix = (only if ends else first) if starts else (last if ends else middle)
        if scheme == "IOB1" and starts and before != "O" and before[1:] == slot:
            prefix = "B"
        elif scheme == "IOE1" and after == f"B{slot}":
            prefix = "E"
        written.append(prefix + slot)
    return tuple(written)


@lru_cache(maxsize=2**16)
def _in_iob2(before: str, label: str) -> str:
    left, right = parse_tag(before), parse_tag(label)
    if right.prefix == "O":
        return "O"
    prefix = "B" if judge_gap(left.prefix, right.prefix, left.type == right.type).starts else "I"
    return f"{prefix}-{right.type}" if right.type else prefix
