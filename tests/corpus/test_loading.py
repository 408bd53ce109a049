import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from theano_cwrnn.corpus import load_corpus, load_test_sentences
from theano_cwrnn.errors import UserError


@pytest.fixture
def fifty(tmp_path):
    path = tmp_path / "fifty.txt"
    path.write_text("".join(f"to O\ntown{i} B-city\n\n" for i in range(50)))
    return path


def test_a_file_is_divided_by_the_seed(fifty):
    corpus = load_corpus(fifty, seed=1)
    assert (len(corpus.train), len(corpus.valid), len(corpus.test)) == (45, 5, 0)
    assert set(corpus.train + corpus.valid) == set(load_test_sentences(fifty))
    assert corpus.valid == load_corpus(str(fifty), seed=1).valid != load_corpus(fifty, seed=2).valid


def test_a_validation_file_keeps_its_labels_and_stays_out_of_the_vocabulary(fifty, tmp_path):
    valid = tmp_path / "valid.txt"
    valid.write_text("monday B-day\n")
    corpus = load_corpus(fifty, valid=valid)
    assert len(corpus.train) == 50
    assert [sentence.labels for sentence in corpus.valid] == [("B-day",)]
    assert corpus.vocabulary.labels == ("B-city", "O")
    assert "monday" not in corpus.vocabulary.words


def test_a_lone_sentence_serves_for_training_and_validation(fifty):
    fifty.write_text("rome B-city\n")
    corpus = load_corpus(fifty)
    assert corpus.train == corpus.valid == load_test_sentences(fifty)


def test_the_fingerprint_follows_the_content_and_not_the_name(fifty):
    before = load_corpus(fifty).fingerprint
    moved = fifty.rename(fifty.with_name("moved.txt"))
    assert load_corpus(moved).fingerprint == before
    moved.write_text(moved.read_text().replace("to O", "to B-city", 1))
    assert load_corpus(moved).fingerprint != before


def test_a_path_means_the_file_even_if_a_corpus_has_its_name(fifty, monkeypatch):
    monkeypatch.chdir(fifty.rename(fifty.with_name("demo")).parent)
    assert len(load_test_sentences(Path("demo"))) == len(load_test_sentences("./demo")) == 50
    assert len(load_test_sentences("demo")) == 150


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ("atsi", {}, "no file or corpus called 'atsi'.*atis, conll2000, demo"),
        ("atis", {"fold": 5}, "0 to 4"),
        ("atis", {"fold": -1}, "0 to 4"),
        ("demo", {"fold": 1}, "no folds"),
        ("demo", {"valid": Path("mine.txt")}, "its own validation split"),
    ],
)
def test_a_request_that_cannot_be_met_is_explained(data, options, message):
    with pytest.raises(UserError, match=message):
        load_corpus(data, **options)


def test_a_missing_validation_file_is_named(fifty):
    with pytest.raises(UserError, match=r"gone\.txt: No such file"):
        load_corpus(fifty, valid=fifty.with_name("gone.txt"))


def test_conll2000_has_its_published_size_and_one_validation_split(real_files):
    real_files("conll2000/*.txt")
    corpus = load_corpus("CoNLL2000", seed=1)
    assert (len(corpus.train) + len(corpus.valid), len(corpus.test)) == (8936, 2012)
    assert sum(len(sentence.words) for sentence in corpus.train + corpus.valid) == 211_727
    assert corpus.valid == load_corpus("conll2000", seed=2).valid


def test_the_demo_says_that_it_is_synthetic_and_is_the_same_everywhere():
    demo = load_corpus("Demo")
    assert demo.synthetic and "synthetic" in demo.title
    assert demo.fingerprint == "3d3a1bbe1b15bf86"


def test_the_demo_repeats_no_query_and_has_unknown_words_in_every_split():
    demo = load_corpus("demo")
    assert len({sentence.words for sentence in demo.train + demo.valid + demo.test}) == 900
    for split in (demo.train, demo.valid, demo.test):
        assert {word for sentence in split for word in sentence.words} - set(demo.vocabulary.words)


def test_the_demo_cannot_be_solved_a_word_at_a_time():
    labels_of = defaultdict(Counter)
    for sentence in load_corpus("demo").train:
        for word, label in zip(sentence.words, sentence.labels, strict=True):
            labels_of[word][label] += 1
    best = sum(max(labels.values()) for labels in labels_of.values())
    assert best < 0.9 * sum(labels.total() for labels in labels_of.values())


def test_loading_imports_no_compiler_and_no_downloader():
    script = (
        "import sys; from theano_cwrnn.corpus import load_corpus; load_corpus('demo');"
        "print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"theano", "pytensor", "numba", "pooch", "requests"} & set(modules)
