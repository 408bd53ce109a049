import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theano_cwrnn.corpus import Sentence, load_test_sentences
from theano_cwrnn.corpus.text import MAX_MEGABYTES
from theano_cwrnn.errors import UserError

CLEAN = "to O\nSão B-city\nPaulo I-city\n\n# O\n7 B-flight\n\n"
SENTENCES = (
    Sentence(("to", "São", "Paulo"), ("O", "B-city", "I-city")),
    Sentence(("#", "7"), ("O", "B-flight")),
)
SAME_FILE = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "decomposed accents": CLEAN.replace("ã", "a\u0303"),
    "tabs": CLEAN.replace(" ", "\t"),
    "padding": CLEAN.replace(" ", "   ").replace("\n", " \n "),
    "no final newline": CLEAN.rstrip(),
    "repeated blank lines": "\n\n" + CLEAN.replace("\n\n", "\n\n\n\n"),
    "lone tab": CLEAN.replace("\n\n", "\n\t\n"),
    "extra columns": CLEAN.replace(" ", " NN I-NP "),
    "document marks": "-DOCSTART- -X- O\n\n" + CLEAN.replace("\n\n", "\n-DOCSTART-\n"),
    "comments": "# My queries\n\n" + CLEAN.replace("\n\n", "\n\n# text = plan B\n"),
    "header": "Word\tLabel\n" + CLEAN,
    "lower-case labels": CLEAN.replace("O", "o").replace("B-", "b-"),
    "label first": re.sub(r"(\S+) (\S+)", r"\2 \1", CLEAN),
    "numbered words": "1 to O\n2 São B-city\n3 Paulo I-city\n\n1 # O\n2 7 B-flight\n",
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("columns") / "mine.txt"

    def save_and_read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_test_sentences(path)

    return save_and_read


@pytest.mark.parametrize("form", SAME_FILE)
def test_a_file_reads_the_same_however_it_was_saved(form, read):
    assert read(SAME_FILE[form]) == SENTENCES


def test_sentences_remember_their_file_and_line(read):
    places = [(s.file.name, s.line) for s in read(SAME_FILE["comments"])]
    assert places == [("mine.txt", 3), ("mine.txt", 8)]


@pytest.mark.parametrize("word", ["O", "I", "e-mail", "#", "#1", "tag", "{", "BOS", "7", "北京"])
def test_a_word_that_looks_like_something_else_is_a_word(word, read):
    assert read(f"{word} B-x\n") == (Sentence((word,), ("B-x",)),)


def test_the_labels_of_every_scheme_are_kept_as_typed(read):
    labels = ("O", "B", "I", "B-a.b", "I-a-b", "E-a/b", "S-A", "L-a", "U-a", "M-a")
    assert read("".join(f"word {label}\n" for label in labels))[0].labels == labels


def test_a_very_long_sentence_is_kept_whole(read):
    assert [len(sentence.words) for sentence in read("far O\n" * 10_000)] == [10_000]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("to O\n\nrome city\n", "line 3: 'city' is not a label.*B-name"),
        ("to O\nrome B-\n", "line 2: 'B-' is not a label"),
        ("to 0\n", "line 1: '0' is not a label.*letter O"),
        ("to O\n\ntag city\n", "line 3: 'city' is not a label"),
        ("O to\nO old\ncity rome\n", "line 3: 'city' is not a label"),
        ("to O\nrome\nnow O\n", "line 2: most lines have 2 columns, but 'rome' has 1"),
        ("to\tO\nnew york\tB-city\nnow\tO\n", "line 2: .*one word"),
        ("My flight queries\n" + CLEAN, "line 1: .*title"),
        ("to,O\nrome,B-city\n", "line 1: .*not commas"),
        ('"to"\t"O"\n', "line 1: .*quoted cells"),
        ("to O checked\n", "line 1: 'checked' is not a label. In the last column"),
        ("1 to O\n1 rome B-city\n2 hi O\n", "line 2: .*number the sentences"),
        ("BOS to rome EOS\tO O B-city O\n", r"line 1: .*BOS \.\.\. EOS"),
        ('{"tokens": ["hi"], "labels": ["O"]}\n', "line 1: this is JSON"),
        ("<!DOCTYPE html>\n<p>Not found</p>\n", "line 1: this is a web page"),
        (CLEAN.encode("cp1252"), "line 2: .*UTF-8"),
        ("\n# nothing yet\n", "holds no sentences"),
    ],
)
def test_bad_input_gets_its_place_and_cause(content, message, read):
    with pytest.raises(UserError, match=rf"mine\.txt,? {message}"):
        read(content)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_MEGABYTES * 10**6 + 1)
    with pytest.raises(UserError, match="limit of 100 MB"):
        load_test_sentences(tmp_path / "huge.txt")


PIECES = ["O", "B-x", "#", "=", "1", "2", "tag", "-DOCSTART-", " ", "\t", "\n", "\r", " O\n"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.binary() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_content_gives_sentences_or_a_message_that_names_the_file(read, content):
    try:
        sentences = read(content)
    except UserError as error:
        assert "mine.txt" in str(error)
    else:
        assert sentences and all(sentence.words for sentence in sentences)


# Counted with awk, less comments and -DOCSTART-. The words are the first three of the file.
@pytest.mark.parametrize(
    ("name", "sentences", "words", "opening"),
    [
        ("conll2000/test.txt", 2012, 47377, "Rockwell International Corp."),
        ("mit-restaurant/restauranttest.bio", 706, 6807, "a four star"),
        ("formats/wnut17/wnut17train.conll", 3394, 62730, "@paulwalk It 's"),
        ("formats/xsid/en.test.conll", 500, 3791, "show all reminders"),
        ("formats/bioes-sample/dev.bmes", 106, 1452, "CRICKET - LEICESTERSHIRE"),
    ],
)
def test_real_files_match_an_independent_count(name, sentences, words, opening, real_files):
    found = load_test_sentences(*real_files(name))
    assert (len(found), sum(len(sentence.words) for sentence in found)) == (sentences, words)
    assert " ".join(found[0].words[:3]) == opening


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("atis/*", "pickle|compressed"),
        ("atis-text/*", "BOS"),
        ("formats/hf-jsonl/*", "JSON"),
        ("formats/rasa/*", "YAML"),
        ("sgd-flights/*015.json", "JSON"),
        ("snips/test", "folder"),
        ("snips/test/*", "one word and its label"),
    ],
)
def test_real_files_in_other_formats_are_refused(pattern, cause, real_files):
    for path in real_files(pattern):
        with pytest.raises(UserError, match=cause):
            load_test_sentences(path)
