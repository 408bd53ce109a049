"""Word vectors as GloVe, word2vec and fastText write them: a word and its numbers a line."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice, takewhile
from pathlib import Path
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.streams import arriving_lines
from theano_cwrnn.corpus.text_files import problem_at
from theano_cwrnn.corpus.tokens import composed
from theano_cwrnn.corpus.vocabulary import UNKNOWN, Vocabulary
from theano_cwrnn.errors import UserError

Vector = NDArray[np.float32]
Row = tuple[int, str]  # a line, after its number

FORMAT = "Give vectors as unpacked text, not as a .bin: a word, then its numbers, on each line."
_OTHER_CAUSES = f"If the corpus has another, use --vectors-encoding. {FORMAT}"
SAMPLE_ROWS = 100

# Only ASCII spaces part the fields: fastText's words hold other kinds.
_FIELD = re.compile(r"[^ \t]+")
_HEADER = re.compile(r"\s*\d{1,12}\s+(\d{1,12})\s*")
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|[-+]?(nan|inf)", re.IGNORECASE)
_ENDS_IN_A_WEIGHT = re.compile(r" (-\d+|0)\.\d+$")


def read_vectors(
    path: str | Path, words: Iterable[str], encoding: str = "utf-8", top: int = 0
) -> tuple[dict[str, Vector], dict[str, Vector]]:
    """The vectors of those words that the file has, and those of its ``top`` lines.

    A word is found in the same case, or else in any. The first of equal entries wins, since these
    files put frequent words first.
    """
    path, wanted = Path(path), list(words)
    beginnings = {_key(_first_field(word)) for word in wanted}
    exact: dict[str, Vector] = {}
    any_case: dict[str, Vector] = {}
    common: dict[str, Vector] = {}
    with path.open("rb") as file:
        lines = chain.from_iterable(arriving_lines(file, path, encoding, _OTHER_CAUSES))
        size, rows = _after_header(path, (row for row in enumerate(lines, 1) if row[1].strip()))
        for place, row in enumerate(rows):
            if place < top:
                with suppress(UserError):  # a damaged line counts only if its word is needed
                    common.setdefault(*_parse(path, row, size))
            if _key(_first_field(row[1])) in beginnings:  # Most lines need no parsing.
                word, vector = _parse(path, row, size)
                exact.setdefault(word, vector)
                any_case.setdefault(_key(word), vector)
        _parse(path, row, size)  # The last line shows a download that was cut short.
    found = {word: exact.get(word, any_case.get(_key(word))) for word in wanted}
    if all(vector is None for vector in found.values()):
        raise UserError(f"{path} has none of the corpus's words. Check its language and encoding.")
    return {word: vector for word, vector in found.items() if vector is not None}, common


def coverage(
    vectors: Mapping[str, Vector], vocabulary: Vocabulary, train: Sequence[Sentence]
) -> str:
    """How many of the model's words, and of the training tokens, have a vector."""
    covered = np.array([word in vectors for word in vocabulary.words])
    tokens = covered[vocabulary.word_ids(word for s in train for word in s.words)]
    types = covered[[word != UNKNOWN for word in vocabulary.words]]
    return (
        f"The vectors cover {types.sum():,} of {types.size:,} words ({types.mean():.1%}), "
        f"and {tokens.sum():,} of {tokens.size:,} training tokens ({tokens.mean():.1%})."
    )


def _after_header(path: Path, rows: Iterator[Row]) -> tuple[int, Iterator[Row]]:
    """How many numbers make a vector, and the rows that hold one."""
    sample = list(islice(rows, SAMPLE_ROWS))
    if header := sample and _HEADER.fullmatch(sample[0][1]):
        del sample[0]
    if not sample:
        raise UserError(f"{path} holds no vectors. {FORMAT}")
    number, first = sample[0]
    if re.match(r"\s*<(!doctype|html|head|\?xml)", first, re.IGNORECASE):
        raise problem_at(path, number, "this is a web page, not vectors. Download the raw file.")
    size = int(header[1]) if header else mode(_final_numbers(line) for _, line in sample)
    if not size:
        raise problem_at(path, number, f"{first[:40]!r} is not a vector. {FORMAT}")
    _parse(path, sample[0], size)
    return size, chain(sample, rows)


def _final_numbers(line: str) -> int:
    return len(list(takewhile(_NUMBER.fullmatch, reversed(_FIELD.findall(line)[1:]))))


def _parse(path: Path, row: Row, size: int) -> tuple[str, Vector]:
    """Whatever comes before the last ``size`` fields is the word, which may hold spaces."""
    number, line = row
    fields = _FIELD.findall(line)
    word = composed(" ".join(fields[:-size]) or line[0])
    try:
        with np.errstate(over="ignore"):
            vector = np.array(fields[-size:], np.float32)
    except ValueError:
        vector = np.empty(0, np.float32)
    lost_its_word = len(fields) == size and not line[0].isspace()
    if len(vector) != size or lost_its_word or _ENDS_IN_A_WEIGHT.search(word):
        problem = f"{line[:40]!r} is not a word and {size} numbers. Is the file whole?"
        raise problem_at(path, number, f"{problem} {FORMAT}")
    if not np.isfinite(vector).all():
        raise problem_at(path, number, f"the vector of {word!r} is not finite. Remove this line.")
    return word, vector


def _first_field(text: str) -> str:
    found = _FIELD.search(text)
    return found[0] if found else ""


def _key(word: str) -> str:
    return composed(word).casefold()
