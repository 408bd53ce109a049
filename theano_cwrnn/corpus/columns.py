"""Read CoNLL columns: a word and its label a line, and a blank line between sentences."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.corpus.text import problem_at, read_lines
from theano_cwrnn.errors import UserError

LABEL = re.compile(r"[OBI]|[BIESLUM]-[^\x00-\x1f]+", re.IGNORECASE | re.ASCII)
LABEL_HEADINGS = {"label", "labels", "tag", "tags"}

FORMAT = "Put one word and its label on each line, and a blank line between sentences."
OTHER_SUFFIXES = {
    ".gz": "compressed",
    ".zip": "compressed",
    ".pkl": "a pickle",
    ".pickle": "a pickle",
    ".xlsx": "a spreadsheet",
    ".yaml": "YAML",
    ".yml": "YAML",
}
OTHER_FIRST_LINES = {
    r'[\[{]\s*$|[\[{\s]+"\w+"\s*:': "JSON",
    r"BOS\s.*\sEOS\s": "a list of BOS ... EOS lines",
    r'".*" ".*"$': "a table with quoted cells",
    r"(?i:<!doctype|<html|<\?xml)": "a web page or XML",
}

Row = tuple[str, ...]


class Block(NamedTuple):
    """A sentence's lines, split into cells, and the number of the first."""

    line: int
    rows: list[Row]


def read_columns(path: Path) -> Split:
    """Every sentence of the file, whose own rows show which columns hold words and labels."""
    if other := OTHER_SUFFIXES.get(path.suffix.lower()):
        raise UserError(f"{path} is {other}, not CoNLL columns. {FORMAT}")
    blocks = list(_blocks(read_lines(path)))
    if not blocks:
        raise UserError(f"{path} holds no sentences. {FORMAT}")
    _refuse_other_formats(path, blocks[0])
    width = _width(path, blocks)
    word_column, label_column = _layout(path, blocks, width)
    labels = _labels(path, blocks, label_column)
    return tuple(
        Sentence(
            tuple(row[word_column] for row in rows),
            tuple(labels[row[label_column]] for row in rows),
            path,
            line,
        )
        for line, rows in blocks
    )


def _blocks(lines: list[str]) -> Iterator[Block]:
    rows: list[Row] = []
    at_top = True
    for number, line in enumerate([*lines, ""], start=1):
        row = tuple(map(sys.intern, line.split()))  # Words repeat, so sharing them saves memory.
        if not row or "-DOCSTART-" in row:
            if rows:
                yield Block(number - len(rows), rows)
            rows = []
        elif rows or not (_is_comment(row) or (at_top and _is_header(row))):
            rows.append(row)
            at_top = False


def _is_comment(row: Row) -> bool:
    """Tell "# a title" and "# text = plan B" from the word "#" with its label."""
    return not row[0].strip("#") and ("=" in row or not LABEL.fullmatch(row[-1]))


def _is_header(row: Row) -> bool:
    """Tell the columns' names from the word "tag" with its label."""
    ends = {row[0].lower(), row[-1].lower()}
    return bool(ends & LABEL_HEADINGS) and not any(map(LABEL.fullmatch, ends))


def _numbered(blocks: list[Block]) -> Iterator[tuple[int, Row]]:
    for line, rows in blocks:
        yield from enumerate(rows, start=line)


def _refuse_other_formats(path: Path, first: Block) -> None:
    for pattern, other in OTHER_FIRST_LINES.items():
        if re.match(pattern, " ".join(first.rows[0])):
            raise problem_at(path, first.line, f"this is {other}, not CoNLL columns. {FORMAT}")


def _width(path: Path, blocks: list[Block]) -> int:
    """The number of columns, on which all lines must agree."""
    widths = Counter(len(row) for block in blocks for row in block.rows)
    width = max(widths, key=lambda width: (widths[width], width > 1))
    if width == 1:
        message = "there is only one column. Separate columns by tabs or spaces, not commas."
        raise problem_at(path, blocks[0].line, f"{message} {FORMAT}")
    if len(widths) > 1:
        line, row = next((line, row) for line, row in _numbered(blocks) if len(row) != width)
        message = f"most lines have {width} columns, but {' '.join(row)[:60]!r} has {len(row)}."
        raise problem_at(path, line, f"{message} {FORMAT} Start a title or comment with '# '.")
    return width


def _layout(path: Path, blocks: list[Block], width: int) -> tuple[int, int]:
    """The columns of the word and of the label."""
    sample = [row for _, row in islice(_numbered(blocks), 1000)]
    first, last = (sum(bool(LABEL.fullmatch(row[end])) for row in sample) for end in (0, -1))
    if first > max(last, len(sample) // 2):
        return 1, 0
    if width == 2 or len(sample) == 1 or not all(row[0].isdecimal() for row in sample):
        return 0, -1
    for (line, row), (next_line, next_row) in pairwise(_numbered(blocks)):
        if next_line == line + 1 and row[0] == next_row[0]:
            message = "the first column seems to number the sentences. Remove it."
            raise problem_at(path, next_line, f"{message} {FORMAT}")
    return 1, -1  # The first column numbers the words.


def _labels(path: Path, blocks: list[Block], column: int) -> dict[str, str]:
    """Each label as it is typed, and as the scorer expects it: with its prefix in capitals."""
    labels = {}
    for line, row in _numbered(blocks):
        if (typed := row[column]) in labels:
            continue
        if not LABEL.fullmatch(typed):
            raise problem_at(
                path,
                line,
                f"{typed[:60]!r} is not a label. In the {'last' if column else 'first'} column, "
                "write the letter O outside a slot, B-name on its first word and I-name on the "
                "rest. Start a title or comment with '# '.",
            )
        labels[typed] = typed[0].upper() + typed[1:]
    return labels
