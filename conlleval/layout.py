"""How the lines of one file divide into columns."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import repeat

from conlleval.errors import InputError

Delimiter = str | re.Pattern[str]

BOUNDARY = "-X-"
DOCUMENT_START = "-DOCSTART-"
BLANKS = " \t\r"

_NOT_BLANK = re.compile(f"[^{BLANKS}]+")


@dataclass(frozen=True)
class Layout:
    """A file's delimiter, its number of columns, and how many lines precede its data."""

    delimiter: Delimiter
    width: int
    title_lines: int = 0

    def split_quickly(self, lines: Sequence[str]) -> Iterator[list[str]]:
        """A plain split, to be trusted only where it gives ``width`` fields ending in tags."""
        return map(str.split, lines) if self.delimiter == " " else split_all(lines, self.delimiter)

    def fields(self, line: str) -> list[str] | None:
        """The columns of a token's line, or None for a sentence break."""
        candidates = readings(line, self.delimiter)
        if any(not fields or fields[0] == BOUNDARY for fields in candidates):
            return None
        for fields in candidates:
            if len(fields) == self.width:
                return fields
        if candidates[0][0] == DOCUMENT_START:  # Taggers often copy it without a prediction.
            return None
        raise ragged_line(len(candidates[0]), self.width)


def split_all(lines: Sequence[str], delimiter: Delimiter) -> Iterator[list[str]]:
    if isinstance(delimiter, str):
        return map(str.split, map(str.rstrip, lines, repeat(delimiter)), repeat(delimiter))
    return map(delimiter.split, lines)


def readings(line: str, delimiter: Delimiter) -> list[list[str]]:
    """The ways in which a line may be meant to divide, likeliest first."""
    if not isinstance(delimiter, str):
        return [_tidy(delimiter.split(line))]
    plain = _tidy(line.split(delimiter))
    if delimiter == " ":
        return [_NOT_BLANK.findall(line), plain]
    candidates = [plain]
    if '"' in line:
        with suppress(csv.Error):  # A quotation mark may be a word too.
            candidates.insert(0, _tidy(next(csv.reader([line], delimiter=delimiter, strict=True))))
    if delimiter == "\t":
        candidates.append(_NOT_BLANK.findall(line))
    return candidates


def ragged_line(found: int, expected: int) -> InputError:
    return InputError(
        f"{found} column{'s' * (found != 1)} where the file has {expected}; give every token "
        "the same columns, ending in the gold and the predicted tag"
    )


def _tidy(fields: list[str]) -> list[str]:
    fields = [(field or "").strip(BLANKS) for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields
