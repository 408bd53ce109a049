import gzip
import io
import struct

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from theano_cwrnn.corpus import UNKNOWN, Sentence, Vocabulary, streams
from theano_cwrnn.corpus.pretrained.text_vectors import coverage, read_vectors
from theano_cwrnn.errors import UserError

GLOVE = "the 0.5 -1 2e-1\nTo 1 1 1\nto 2 2 2\nBOSTON 3 3 3\nBoston 4 4 4\ncafé 5 5 5\n"
WORDS = ["the", "to", "boston", "café", "denver"]
FOUND = {"the": [0.5, -1, 0.2], "to": [2] * 3, "boston": [3] * 3, "café": [5] * 3}


@pytest.fixture
def read(tmp_path):
    def run(content, words=WORDS, **options):
        path = tmp_path / "vectors.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        found, _ = read_vectors(path, words, **options)
        return {word: [round(x, 6) for x in vector.tolist()] for word, vector in found.items()}

    return run


@pytest.mark.parametrize(
    "content",
    [
        GLOVE,
        "6 3\n" + GLOVE.replace("\n", " \n"),
        "2000000 3\n" + GLOVE,  # the head of a longer file
        "\ufeff6 3\r\n" + GLOVE.replace("\n", "\r\n\r\n"),
        GLOVE.replace(" ", "\t").rstrip(),
        GLOVE.replace(" ", "  ").replace("é", "e\u0301"),
    ],
)
def test_a_word_gets_its_own_case_or_else_the_first_other(read, content):
    assert read(content) == FOUND


def test_words_may_be_numbers_and_may_hold_or_be_spaces(read):
    lines = "route 66 1 1\n7 2 2\nat a@b.c 3 3\nat 4 4\n. . . 5 5\na\xa0b 6 6\n  7 7\nx 0 0\n"
    words = ["route 66", "7", "at", ". . .", "a\xa0b", " ", "route", "."]
    assert read(lines, words) == {
        word: [n, n] for word, n in zip(words, [1, 2, 4, 5, 6, 7], strict=False)
    }


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_read_once_it_is_named(read, encoding):
    assert read(GLOVE.encode(encoding), encoding=encoding) == FOUND
    with pytest.raises(UserError, match=r"line [16]: .*--encoding"):
        read(GLOVE.encode(encoding))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n<!DOCTYPE html>\n<p>1 2 3", "line 2: this is a web page"),
        (b"1 3\nthe " + struct.pack("3f", 0.1, -0.2, 0.3), r"line 2: .*\.bin"),
        (gzip.compress(GLOVE.encode()), "unpacked"),
        ("", "holds no vectors"),
        ("6 3\n", "holds no vectors"),
        ("the 0,5 1,5\n", "line 1: .* is not a vector"),
        ("6 4\n" + GLOVE, "line 2: .* not a word and 4 numbers"),
        (GLOVE + "other 0.1 0.", "line 7: .* not a word and 3 numbers"),
        (GLOVE + "denver 0.1 0.2 0.3 0.4\nx 1 1 1", "line 7: .* not a word and 3 numbers"),
        (GLOVE + "denver 1 nan 1", "line 7: .* not finite"),
        (GLOVE + "denver 1 1e99 1", "line 7: .* not finite"),
        ("der 1 2\ndie 3 4\n", "none of the corpus's words"),
    ],
)
def test_what_is_not_vectors_is_refused_with_its_cause(read, content, message):
    with pytest.raises(UserError, match=message):
        read(content)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.sampled_from([b"to", b"1", b"2", b" ", b" ", b"\n", b"\t", b".", b"\xff", b"\0"]))
)
def test_any_bytes_give_vectors_of_one_size_or_a_message(read, parts):
    try:
        found = read(b"".join(parts), ["to", "1", " "])
    except UserError as error:
        assert "vectors.txt" in str(error)
    else:
        assert len({len(vector) for vector in found.values()} - {0}) == 1


def test_coverage_counts_words_and_tokens():
    vocabulary = Vocabulary((UNKNOWN, "to", "boston", "from", "on"), ("O",))
    train = [Sentence(("to", "to", "boston", "rare", "to"), ("O",) * 5)]
    said = coverage({"to": None}, vocabulary, train)
    assert "1 of 4 words (25.0%), and 3 of 5 training tokens (60.0%)" in said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
@pytest.mark.parametrize("block", [1, 3, 100])
def test_lines_do_not_depend_on_where_a_read_ends(monkeypatch, encoding, block):
    monkeypatch.setattr(streams, "BLOCK_BYTES", block)
    stream = io.BytesIO("北京\r\n\r\na\u2028b\x0c\nlast".encode(encoding))
    batches = streams.arriving_lines(stream, "it", encoding)
    assert [line for batch in batches for line in batch] == ["北京", "", "a\u2028b\x0c", "last"]


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding_is_named(read, encoding):
    with pytest.raises(UserError, match=f"no encoding '{encoding}'"):
        read(GLOVE, encoding=encoding)
