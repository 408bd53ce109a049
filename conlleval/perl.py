"""Where conlleval.pl 2004-01-26 differs from the default, mistakes included."""

from collections.abc import Collection, Iterator, Sequence
from typing import ClassVar

from conlleval.dialect import Dialect, compile_delimiter
from conlleval.errors import InputError
from conlleval.layout import BOUNDARY, Delimiter, Layout, ragged_line, split_all
from conlleval.rules import Gap, Rules
from conlleval.scores import Counts, Score
from conlleval.tags import END_PREFIX, OUTSIDE, Tag

# Pairs of prefixes between which the script sees an edge even if the type stays the same.
ENDING_PAIRS = frozenset({"BB", "BO", "IB", "IO", "EE", "EI", "EO"})
STARTING_PAIRS = frozenset({"BB", "IB", "OB", "OI", "OE", "EE", "EI"})
KNOWN_PREFIXES = frozenset("BIOE[].")


def judge_gap(left: str, right: str, same_type: bool) -> Gap:
    if right == END_PREFIX:
        return Gap(cuts=True, ends=True, starts=False)

    def at_edge(prefix: str) -> bool:
        return prefix in "[]" or not (same_type or prefix in "O.")

    ends = left + right in ENDING_PAIRS or at_edge(left)
    return Gap(cuts=ends, ends=ends, starts=left + right in STARTING_PAIRS or at_edge(right))


PERL_RULES = Rules(judge_gap, counts_starts=True)


class PerlLayout(Layout):
    """Every delimiter divides, and every line but an empty one has the first line's width."""

    def split_quickly(self, lines: Sequence[str]) -> Iterator[list[str]]:
        return split_all(lines, self.delimiter)

    def fields(self, line: str) -> list[str] | None:
        fields = split(line, self.delimiter)
        if fields and len(fields) != self.width:
            raise ragged_line(len(fields), self.width)
        if not fields or fields[0] == BOUNDARY:
            return None
        if len(fields) < 2:
            raise InputError("one column, where two tags are needed; name the delimiter with -d")
        return fields


class PerlDialect(Dialect):
    """Carriage returns and byte order marks are data, and any label is a tag."""

    encoding: ClassVar[str] = "utf-8"
    newline: ClassVar[str | None] = "\n"

    def parse_tag(self, label: str) -> Tag:
        if self.raw and label in (self.outside, "O"):
            return OUTSIDE
        prefix, _, chunk_type = (f"B-{label}" if self.raw else label).partition("-")
        return Tag(prefix, "" if chunk_type == "0" else chunk_type)  # "0" is false in Perl.

    def find_layout(self, lines: Sequence[str]) -> Layout | None:
        delimiter = compile_delimiter(" " if self.delimiter is None else self.delimiter)
        widths = (len(split(line, delimiter)) for line in lines)
        width = next(filter(None, widths), None)
        return PerlLayout(delimiter, width) if width else None


class PerlScore(Score):
    def _rows(self) -> list[tuple[str, Counts]]:
        """The script lists the empty type once for the gold chunks and once for the predicted."""
        rows = super()._rows()
        typeless = self.types.get("")
        return [rows[0], *rows] if typeless and typeless.gold and typeless.predicted else rows

    def _latex_name(self, name: str) -> str:
        return name


def misscored_labels(labels: Collection[str], *, raw: bool) -> list[str]:
    """Those that the script gets wrong. It knows E, but sees no edge between E and B."""
    parts = {label: (f"B-{label}" if raw else label).partition("-") for label in labels}
    has_b = any(prefix == "B" for prefix, _, _ in parts.values())
    known = KNOWN_PREFIXES - {"E"} if has_b else KNOWN_PREFIXES
    return [
        label
        for label, (prefix, _, chunk_type) in parts.items()
        if prefix not in known or chunk_type == "0" or label.endswith("\r")
    ]


def split(line: str, delimiter: Delimiter) -> list[str]:
    """Perl's split, which drops trailing empty fields and ignores an empty match at the start."""
    if isinstance(delimiter, str):
        fields = line.split(delimiter)
    else:
        fields = [field or "" for field in delimiter.split(line)]
        if (match := delimiter.match(line)) and not match.group():
            del fields[: 1 + delimiter.groups]
    while fields and not fields[-1]:
        fields.pop()
    return fields
