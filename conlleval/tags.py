"""Labels such as ``B-NP``: what they mean, and the integer ids that stand for them."""

from array import array
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conlleval.errors import InputError

Ids = NDArray[np.intp]

MAX_TAGS = 200_000

SCHEME_PREFIXES = tuple("OBIESMLU")
END_PREFIX = "\n"  # No label in a file can hold a line break.
UNKNOWN_PREFIX = "?"
PREFIXES = (*SCHEME_PREFIXES, ".", "[", "]", UNKNOWN_PREFIX, END_PREFIX)

# Ids of the two marks that are not tokens: the gap between sentences, and the end of input.
BREAK, END = 0, 1


class Tag(NamedTuple):
    prefix: str
    type: str


OUTSIDE = Tag("O", "")


def parse_tag(label: str, *, raw: bool = False, outside: str = "O") -> Tag:
    """Split a label at its first hyphen. A raw label is the type of a one-token chunk."""
    if label in (outside, "O"):
        return OUTSIDE
    if not label:
        raise InputError("a tag is empty; write O for a token outside every chunk")
    if raw:
        return Tag("B", label)
    prefix, _, chunk_type = label.partition("-")
    if prefix.upper() in SCHEME_PREFIXES:
        return Tag(prefix.upper(), chunk_type)
    if prefix in ("[", "]", ".") and chunk_type:
        raise InputError(f"{label[:40]!r} is a bracket tag, which only conlleval --perl scores")
    raise InputError(
        f"{label[:40]!r} is neither O nor a tag with a prefix, such as B-NP or I-NP; "
        "conlleval -r scores unprefixed tags, and -o names another outside tag"
    )


class TagTable:
    """Gives each distinct tag an id, and finds prefixes and types for arrays of ids."""

    def __init__(self, parse: Callable[[str], Tag] = parse_tag) -> None:
        self.label_ids: dict[str, int] = {}
        self.type_ids = {"": 0}
        self._parse = parse
        self._tag_ids: dict[Tag, int] = {}
        self._prefixes = array("q", [PREFIXES.index("O"), PREFIXES.index(END_PREFIX)])
        self._types = array("q", [0, 0])

    def id(self, label: str) -> int:
        if label in self.label_ids:
            return self.label_ids[label]
        tag = self._parse(label)
        if tag not in self._tag_ids:
            self._add(tag)
        if label:  # Readers trust a known label, but an empty field may be a trailing delimiter.
            self.label_ids[label] = self._tag_ids[tag]
        return self._tag_ids[tag]

    def prefixes(self, ids: Ids) -> Ids:
        """Positions in ``PREFIXES``."""
        return np.array(self._prefixes, dtype=np.intp).take(ids)

    def types(self, ids: Ids) -> Ids:
        """Values of ``type_ids``."""
        return np.array(self._types, dtype=np.intp).take(ids)

    def prefixes_used(self, ids: Ids) -> set[str]:
        return {PREFIXES[code] for code in np.flatnonzero(np.bincount(self.prefixes(ids)))}

    def _add(self, tag: Tag) -> None:
        if len(self._tag_ids) >= MAX_TAGS:
            raise InputError(
                f"more than {MAX_TAGS:,} distinct tags; check that the last two columns hold tags"
            )
        prefix = tag.prefix if tag.prefix in PREFIXES else UNKNOWN_PREFIX
        self._tag_ids[tag] = len(self._prefixes)
        self._prefixes.append(PREFIXES.index(prefix))
        self._types.append(self.type_ids.setdefault(tag.type, len(self.type_ids)))
