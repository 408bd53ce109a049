"""A table with a name and a phrase on each line, as word classes and slots' values come in."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from theano_cwrnn.corpus.reading.rows.cells import TITLE_ROWS
from theano_cwrnn.corpus.text_files import excerpt, problem_at, read_lines
from theano_cwrnn.corpus.tokens import tokenise
from theano_cwrnn.errors import UserError

MOST_WORDS = 100
_NAME_HEADINGS = {"class", "word class", "category", "type", "entity", "slot", "label", "tag"}
_PHRASE_HEADINGS = {"phrase", "word", "words", "entry", "term", "value", "text", "name"}

Row = tuple[int, list[str]]  # a line's number, and its cells


@dataclass(frozen=True)
class PhraseTable:
    """A header may put the columns in any order, among others. The nouns are for messages."""

    path: Path
    encoding: str
    name_noun: str
    phrase_noun: str

    @property
    def advice(self) -> str:
        return (
            f"Put a {self.name_noun} and then one {self.phrase_noun} on each line, with a tab, "
            "comma or semicolon between."
        )

    @property
    def has_header(self) -> bool:
        return self._header()[0] > 0

    def entries(self) -> Iterator[tuple[str, str, dict[str, str]]]:
        """Each line's name, its phrase, and its other cells by their headings."""
        above, header = self._header()
        columns = _columns(header)
        for line, cells in self.rows:
            if line <= above or cells == header:
                continue
            if len(cells) > len(header):
                remedy = f"Quote a {self.phrase_noun} that holds the separator."
                raise self._problem(line, f"there are {len(cells)} columns", remedy)
            name, phrase = (cells[i] if i < len(cells) else "" for i in columns)
            name, words = name.rstrip(".:"), tokenise(phrase).words
            if not (name and words):
                shown = excerpt(" ".join(cells).strip())
                cause = f"{shown} is not a {self.name_noun} and a {self.phrase_noun}"
                raise self._problem(line, cause, "Start a title or comment with '# '.")
            if len(words) > MOST_WORDS:
                raise self._problem(line, f"the {self.phrase_noun} is over {MOST_WORDS} words")
            others = {header[i]: cell for i, cell in enumerate(cells) if i not in columns}
            yield name, phrase, others

    @cached_property
    def lines(self) -> list[tuple[int, str]]:
        """With their numbers, and less comments."""
        numbered = enumerate(read_lines(self.path, self.encoding), start=1)
        return [(n, line) for n, line in numbered if not line.startswith(("# ", "sep="))]

    @cached_property
    def rows(self) -> list[Row]:
        separator = max("\t;,", key=lambda mark: sum(mark in line for _, line in self.lines))
        rows = []
        for number, line in self.lines:
            try:
                row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            except csv.Error:
                raise self._problem(number, "the line is too long") from None
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            rows.append((number, cells))
        return [row for row in rows if row[1]]

    def _header(self) -> Row:
        """Only a title, with one cell to a line, may be above it."""
        wide = [row for row in self.rows[:TITLE_ROWS] if len(row[1]) > 1]
        header = next((row for row in wide if _columns(row[1])), None)
        if header and header is not wide[0]:
            raise problem_at(
                self.path,
                header[0],
                "this looks like a header, below entries. Start a title with '# ', or add a first "
                f"line with the columns {self.name_noun} and {self.phrase_noun}.",
            )
        return header or (0, [self.name_noun, self.phrase_noun])

    def _problem(self, line: int, cause: str, remedy: str = "") -> UserError:
        return problem_at(self.path, line, f"{cause}. {self.advice} {remedy}".strip())


def _columns(cells: list[str]) -> list[int]:
    """Where a header has the name and the phrase. Empty for any other row."""
    names = [cell.lower().replace("_", " ") for cell in cells]
    found = [
        [i for i, name in enumerate(names) if name in headings]
        for headings in (_NAME_HEADINGS, _PHRASE_HEADINGS)
    ]
    return [places[0] for places in found] if all(found) else []
