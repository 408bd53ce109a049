import io
from itertools import chain, count, repeat
from pathlib import Path

import pytest

from theano_cwrnn import UserError
from theano_cwrnn.corpus import UNKNOWN, Sentence, Vocabulary
from theano_cwrnn.corpus.streams import arriving_lines
from theano_cwrnn.inference import limits

LONGEST = "é" * 500_000


class EndlessLine(io.RawIOBase):
    """Two short lines, and one that never ends."""

    name, served = "notes.txt", 0

    def readable(self):
        return True

    def readinto(self, buffer):
        start = b"" if self.served else b"one\ntwo\n"
        buffer[:] = start.ljust(len(buffer), b"a")
        self.served += len(buffer)
        assert self.served < 10**6
        return len(buffer)


def from_bytes(stream):
    return arriving_lines(stream, "notes.txt", "utf-8")


def from_text(stream):
    return limits.line_batches(io.TextIOWrapper(stream, "utf-8", newline=""))


@pytest.mark.parametrize("read", [from_bytes, from_text])
def test_an_endless_line_is_refused_after_those_before_it(read):
    batches = read(io.BufferedReader(EndlessLine()))
    assert next(batches) == ["one", "two"]
    with pytest.raises(UserError, match=r"notes\.txt, line 3 is over the limit of 500,000"):
        next(batches)


@pytest.mark.parametrize("read", [from_bytes, from_text])
def test_a_line_at_the_limit_is_whole_and_a_longer_one_is_refused(read):
    lines = chain.from_iterable(read(io.BytesIO(f"{LONGEST}\r\n{LONGEST}a\nb\n".encode())))
    assert next(lines) == LONGEST
    with pytest.raises(UserError, match="ine 2 is over"):
        next(lines)


def test_long_lines_are_not_batched_together():
    assert next(limits.line_batches(repeat(LONGEST))) == [LONGEST]
    assert len(next(limits.line_batches(map(str, count())))) > 1000


def test_text_and_words_in_memory_have_the_same_limit():
    limits.check_line(LONGEST)
    limits.check_words([list(LONGEST)])
    with pytest.raises(UserError, match="over the limit"):
        limits.check_line(LONGEST + "a")
    with pytest.raises(UserError, match="index 1 has 500,001 words"):
        limits.check_words([["a"], [*LONGEST, "a"]])


def with_labels(labels):
    return Vocabulary((UNKNOWN,), tuple(labels))


@pytest.mark.parametrize(
    ("origin", "place"), [((Path("a.conll"), 7), "a.conll, line 7"), ((), "begins 'to to")]
)
def test_a_training_sentence_that_is_too_long_is_named(origin, place):
    with pytest.raises(UserError, match=f"{place}.* 20,001 words.*empty line"):
        limits.check_training(
            [Sentence(("to",) * 20_001, ("O",) * 20_001, *origin)], with_labels(["O"])
        )


def test_thousands_of_labels_are_put_down_to_a_wrong_column():
    sentences = [Sentence(("to",), ("O",), Path("a.conll"), 1)]
    labels = [f"B-{number}" for number in range(2001)]
    limits.check_training(sentences, with_labels(labels[:2000]))
    with pytest.raises(UserError, match=r"a\.conll gives 2,001 labels, such as 'B-1'.*wrong col"):
        limits.check_training(sentences, with_labels(labels))
    with pytest.raises(UserError, match="2,001 intents"):
        limits.check_training(sentences, Vocabulary((UNKNOWN,), ("O",), intents=tuple(labels)))
