"""Reads files in the script's format, a block of lines at a time."""

import logging
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TextIO

import numpy as np

from conlleval.dialect import Dialect
from conlleval.errors import InputError
from conlleval.layout import BOUNDARY, Layout
from conlleval.tags import BREAK, TagTable
from conlleval.tally import Block

STANDARD_INPUT = "-"
BLOCK_CHARACTERS = 1 << 18
MAX_LINE_CHARACTERS = 1_000_000

logger = logging.getLogger(__name__)


class Sentence(NamedTuple):
    words: list[str]
    gold: list[str]
    predicted: list[str]


class Token(NamedTuple):
    word: str
    gold: str
    predicted: str


@dataclass(frozen=True)
class Page:
    """Consecutive lines of a file."""

    source: str
    first_number: int
    lines: list[str]
    layout: Layout

    def token(self, index: int, tags: TagTable) -> Token | None:
        """The checked token on a line, or None for a sentence break."""
        line = self.lines[index]
        try:
            fields = self.layout.fields(line)
            if fields is None:
                return None
            _check_label(fields[-2], "second-last (gold)", tags)
            _check_label(fields[-1], "last (predicted)", tags)
        except InputError as error:
            reason = "this is not UTF-8 text; save or unpack it as UTF-8" if "\0" in line else error
            raise InputError(f"{self.source}, line {self.first_number + index}: {reason}") from None
        return Token(fields[0] if len(fields) > 2 else "", fields[-2], fields[-1])

    def ids(self, tags: TagTable) -> Block:
        """A gold and a predicted id for every line. Nearly all of the running time is here."""
        gold: list[int] = []
        predicted: list[int] = []
        width, known = self.layout.width, tags.label_ids
        for fields in self.layout.split_quickly(self.lines):
            if len(fields) == width and fields[0] != BOUNDARY:
                try:
                    gold_id, predicted_id = known[fields[-2]], known[fields[-1]]
                except LookupError:
                    gold_id, predicted_id = self._checked_ids(len(gold), tags)
            else:
                gold_id, predicted_id = self._checked_ids(len(gold), tags)
            gold.append(gold_id)
            predicted.append(predicted_id)
        return np.array(gold, dtype=np.intp), np.array(predicted, dtype=np.intp)

    def _checked_ids(self, index: int, tags: TagTable) -> tuple[int, int]:
        token = self.token(index, tags) if self.lines[index] else None
        return (tags.id(token.gold), tags.id(token.predicted)) if token else (BREAK, BREAK)


def read_sentences(path: str | os.PathLike[str]) -> list[Sentence]:
    """The words, gold labels and predicted labels of each sentence in a file."""
    tags = TagTable()
    tokens = (
        page.token(index, tags)
        for page in read_pages(os.fspath(path), Dialect())
        for index in range(len(page.lines))
    )
    return [
        Sentence(*map(list, zip(*filter(None, sentence), strict=True)))
        for is_sentence, sentence in groupby(tokens, key=bool)
        if is_sentence
    ]


def read_blocks(paths: list[str], dialect: Dialect, tags: TagTable) -> Iterator[Block]:
    """The tag ids of several files, with a sentence break between one file and the next."""
    for index, path in enumerate(paths):
        if index:
            yield np.array([BREAK]), np.array([BREAK])
        for page in read_pages(path, dialect):
            yield page.ids(tags)


def read_pages(path: str, dialect: Dialect) -> Iterator[Page]:
    source = "standard input" if path == STANDARD_INPUT else path
    layout = None
    try:
        with _open_text(path, dialect) as stream:
            for number, lines in _numbered_blocks(stream, source):
                if layout:
                    yield Page(source, number, lines, layout)
                elif layout := dialect.find_layout(lines):
                    titles = layout.title_lines
                    if titles:
                        message = "%s: skipped a heading without tags, up to line %d"
                        logger.warning(message, source, number + titles - 1)
                    yield Page(source, number + titles, lines[titles:], layout)
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None
    if not layout:
        logger.warning("%s is empty", source)


def _check_label(label: str, column: str, tags: TagTable) -> None:
    try:
        tags.id(label)
    except InputError as error:
        raise InputError(f"in the {column} column, {error}") from None


def _open_text(path: str, dialect: Dialect) -> TextIO:
    # Escaping lets bytes that are not UTF-8, as in Latin-1 corpora, pass through unchanged.
    return open(
        sys.stdin.fileno() if path == STANDARD_INPUT else path,
        encoding=dialect.encoding,
        errors="surrogateescape",
        newline=dialect.newline,
        closefd=path != STANDARD_INPUT,
    )


def _numbered_blocks(stream: TextIO, source: str) -> Iterator[tuple[int, list[str]]]:
    """Lists of whole lines, each with the number of its first."""
    number = 1
    while text := stream.read(BLOCK_CHARACTERS):
        text += stream.readline(MAX_LINE_CHARACTERS + 1)
        lines = text.removesuffix("\n").split("\n")
        if len(lines[-1]) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"{source}, line {number + len(lines) - 1}: longer than "
                f"{MAX_LINE_CHARACTERS:,} characters; put each token on a line of its own"
            )
        yield number, lines
        number += len(lines)
