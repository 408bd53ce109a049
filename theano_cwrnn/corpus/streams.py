"""Lines of a file or a pipe of any size, as they arrive."""

import codecs
import re
from collections.abc import Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder

from theano_cwrnn.errors import UserError

BLOCK_BYTES = 2**16
MAX_LINE_CHARACTERS = 500_000

# Text never holds a lone surrogate, so one can mark bad bytes, and spare the lines before them.
_MARK = "\udcff"
codecs.register_error(__name__, lambda error: (_MARK, error.end))
_NOT_TEXT = re.compile(f"{_MARK}|\0.\0.\0")  # UTF-16 passes for UTF-8, but for its zeros


def arriving_lines(
    stream: BufferedIOBase, name: object, encoding: str, remedy: str = ""
) -> Iterator[list[str]]:
    """The whole lines that each read brings: one if they are typed, and many from a file."""
    number, unfinished = 1, ""
    for text in _decode(stream, encoding):
        bad = (_MARK in text or "\0" in text) and _NOT_TEXT.search(text)
        lines = (text[: bad.start()] if bad else text).split("\n")
        lines[0] = (unfinished + lines[0]).lstrip("\ufeff")
        if len(lines[0]) > MAX_LINE_CHARACTERS:  # The others are shorter than a block.
            raise line_too_long(f"{name}, line {number}")
        unfinished = lines.pop()
        if lines:
            yield lines
            number += len(lines)
        if bad:
            problem = f"this is not {encoding} text. Name its encoding with --encoding."
            raise UserError(f"{name}, line {number}: {problem} {remedy}".rstrip())
    if unfinished:
        yield [unfinished]


def line_too_long(place: str) -> UserError:
    """The error for a line that is past the limit."""
    return UserError(
        f"{place} is over the limit of {MAX_LINE_CHARACTERS:,} characters. "
        "Break it into shorter lines."
    )


def _decode(stream: BufferedIOBase, encoding: str) -> Iterator[str]:
    try:
        "".encode(encoding)  # refuses codecs that are not for text, such as hex
        decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(__name__), True)
        while block := stream.read1(BLOCK_BYTES):
            yield decoder.decode(block)
        yield decoder.decode(b"", final=True)
    except LookupError:
        raise UserError(f"There is no encoding '{encoding}'. Try cp1252 or utf-16.") from None
    except UnicodeError:  # UTF-16 with no byte-order mark
        yield _MARK
