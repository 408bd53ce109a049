from dataclasses import replace

import pytest
from typer.testing import CliRunner

from theano_cwrnn.cli.main import app
from theano_cwrnn.corpus import Sentence, load_corpus
from theano_cwrnn.corpus.class_lists import read_classes, with_classes
from theano_cwrnn.errors import UserError
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.fitting import fit_vocabulary

CLEAN = {"city": ["new york", "zürich"], "day": ["monday"]}


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (tmp_path / "classes.csv").write_bytes(text.encode())
        return tmp_path / "classes.csv"

    return saved


@pytest.mark.parametrize(
    "text",
    [
        "city\tNew York\ncity\tZürich\nday\tMonday",
        "\ufeffClass,Phrase\r\ncity,New York\r\n\r\n,\r\ncity,Zürich\r\nday,Monday\r\n",
        'sep=;\nCITY; "New  York";;\nCity. ;Zu\u0308rich\n# a comment\nday;monday\nday;Monday\n',
        "Our words,,\n\nnote,word,class\nbig,New York,city\n,Zürich,city\n,Monday,day\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(saved, text):
    assert read_classes(saved(text)).phrases == CLEAN


@pytest.mark.parametrize("text", ['city,"St. Louis, MO"', "city;St. Louis, MO"])
@pytest.mark.parametrize("words", ["St . Louis , MO", "st. louis, mo"])
def test_a_phrase_matches_tokenised_text_and_text_split_at_spaces(saved, text, words):
    words = words.split()
    assert list(read_classes(saved(text)).mentions(words)) == [(len(words) - 1, 0)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("city,Paris\n\ncity,Washington, D.C.", "csv, line 3: there are 3 columns.*Quote"),
        ("city,Paris\nBoston", "csv, line 2: 'Boston' is not a class and a phrase"),
        ("city,Paris\n,Boston", "line 2: 'Boston' is not"),
        ("city Paris", "line 1: .* tab, comma or semicolon"),
        ("field,age\ntype,name", "line 2: this looks like a header"),
        ("city," + "la " * 101, "line 1: the phrase is over 100 words"),
        ("class,phrase\n", "holds no phrases"),
        ("".join(f"c{i},x\n" for i in range(1001)), "limit of 1,000 classes"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_read_is_named(saved, text, message):
    with pytest.raises(UserError, match=message):
        read_classes(saved(text))


def test_training_keeps_the_list_but_refuses_one_with_its_columns_swapped(saved):
    corpus = replace(load_corpus("demo"), train=(Sentence(("Monday",), ("B-date",)),))
    settings = Settings("dialog-bi-gru", "slides")
    given = with_classes(corpus, saved("day,monday"))
    fitted = fit_vocabulary(settings, given.vocabulary, given.train)
    assert fitted.history.classes.phrases == {"day": ["monday"]}
    assert given.fingerprint != corpus.fingerprint  # so that no run resumes with another list
    with pytest.raises(UserError, match=r"No phrase of .* a class and then"):
        with_classes(corpus, saved("monday,day"))


def test_a_model_with_no_history_refuses_a_list(saved, tmp_path):
    options = ["--model", "gru", "--classes", str(saved("day,monday"))]
    done = CliRunner().invoke(app, ["train", "demo", "--out", str(tmp_path / "run"), *options])
    assert "gru reads no word classes" in str(done.exception)
    assert not (tmp_path / "run").exists()
