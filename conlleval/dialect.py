"""How files are read by default: the layout is whichever one puts tags in the last two columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar, NamedTuple

from conlleval.errors import InputError
from conlleval.layout import BLANKS, BOUNDARY, Delimiter, Layout, readings
from conlleval.tags import Tag, parse_tag

USUAL_DELIMITERS = ("\t", ",", ";", "|", " ")
SAMPLE_LINES = 200
MAX_TITLE_LINES = 10


class Row(NamedTuple):
    delimiter: Delimiter
    fields: list[str]


@dataclass(frozen=True)
class Dialect:
    """The options -d, -r and -o."""

    delimiter: str | None = None
    raw: bool = False
    outside: str = "O"

    encoding: ClassVar[str] = "utf-8-sig"
    newline: ClassVar[str | None] = None

    def parse_tag(self, label: str) -> Tag:
        return parse_tag(label, raw=self.raw, outside=self.outside)

    def find_layout(self, lines: Sequence[str]) -> Layout | None:
        """The layout that fits most of the opening lines, or None if all are blank."""
        sample = list(islice((line for line in lines if line.strip(BLANKS)), SAMPLE_LINES))
        if not sample:
            return None
        rows = [row for line in sample for row in self._rows(line)]
        tagged = [row for row in rows if all(map(self._is_tag, row.fields[-2:]))]
        # Where no line has tags, reading goes on so that the error can quote the offender.
        votes = Counter((delimiter, len(fields)) for delimiter, fields in tagged or rows)
        if not votes:
            return Layout(self._delimiters()[-1], width=3)
        delimiter, width = votes.most_common(1)[0][0]
        has_types = any(self.parse_tag(label).type for row in tagged for label in row.fields[-2:])
        return Layout(delimiter, width, self._count_titles(lines, delimiter) if has_types else 0)

    def _delimiters(self) -> Sequence[Delimiter]:
        if self.delimiter is None:
            return USUAL_DELIMITERS
        return [self.delimiter if len(self.delimiter) == 1 else compile_delimiter(self.delimiter)]

    def _rows(self, line: str) -> list[Row]:
        """One reading of a token's line for each delimiter and width, the fullest first."""
        rows: dict[tuple[Delimiter, int], Row] = {}
        for delimiter in self._delimiters():
            for fields in readings(line, delimiter):
                if self._is_plausible(delimiter, line, fields):
                    rows.setdefault((delimiter, len(fields)), Row(delimiter, fields))
        return sorted(rows.values(), key=lambda row: -sum(map(bool, row.fields)))

    def _is_plausible(self, delimiter: Delimiter, line: str, fields: list[str]) -> bool:
        if len(fields) < 2 or fields[0] == BOUNDARY:
            return False
        if self.delimiter is not None:
            return True
        # Punctuation that leaves spaces in the tags was part of a word or a feature.
        return str(delimiter) in line and (delimiter == "\t" or " " not in fields[-2] + fields[-1])

    def _count_titles(self, lines: Sequence[str], delimiter: Delimiter) -> int:
        """How many lines of title or column names precede the first tag."""
        titles = 0
        for number, line in enumerate(lines[: MAX_TITLE_LINES + 1], start=1):
            candidates = readings(line, delimiter)
            if any(map(self._is_token, candidates)):
                return titles
            if any(candidates):
                titles = number
        return 0

    def _is_token(self, fields: list[str]) -> bool:
        # Two columns never share a name, so equal fields are a token with a faulty tag.
        last_two = fields[-2:]
        return any(map(self._is_tag, last_two)) or len(set(last_two)) < len(last_two)

    def _is_tag(self, label: str) -> bool:
        try:
            self.parse_tag(label)
        except InputError:
            return False
        return True


def compile_delimiter(pattern: str) -> Delimiter:
    """A regular expression, or the one character that it matches, which splits faster."""
    if pattern == r"\t":
        return "\t"
    if pattern in USUAL_DELIMITERS and pattern != "|":
        return pattern
    try:
        return re.compile(pattern, re.ASCII)
    except re.error as error:
        raise InputError(
            f"-d {pattern!r} is not a regular expression ({error}); "
            "put a backslash before each special character"
        ) from None
