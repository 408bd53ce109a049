import csv
import os
import pickle

import numpy as np
import pytest

from theano_cwrnn.corpus import load_corpus, load_test_sentences
from theano_cwrnn.corpus.datasets import conll2000
from theano_cwrnn.corpus.datasets.atis import mirrors
from theano_cwrnn.errors import UserError


@pytest.fixture
def atis(real_files):
    real_files("atis/atis.fold0.pkl*")
    return load_corpus("atis")


def test_every_fold_has_the_sizes_of_table_5_1_and_the_same_test_set(real_files):
    real_files("atis/atis.fold4.pkl*")
    folds = [load_corpus("ATIS", fold=fold) for fold in range(5)]
    for fold in folds:
        assert (len(fold.vocabulary.words), len(fold.vocabulary.labels)) == (572, 127)
        assert (len(fold.train), len(fold.valid), len(fold.test)) == (3983, 995, 893)
        assert fold.test == folds[0].test
    assert len({fold.fingerprint for fold in folds}) == 5
    assert folds[3].title == "atis, fold 3"


def test_the_utterance_of_table_5_2_has_its_published_ids(atis):
    text = "what 's the smallest plane that flies from pittsburgh to baltimore on eight sixteen"
    (sentence,) = (s for s in atis.train if " ".join(s.words) == text)
    words = [554, 4, 481, 444, 381, 480, 192, 208, 379, 502, 69, 358, 169, 441]
    labels = [126, 126, 126, 54, 126, 126, 126, 126, 48, 126, 78, 126, 35]
    assert atis.vocabulary.word_ids(sentence.words).tolist() == words
    assert atis.vocabulary.label_ids(sentence.labels).tolist() == [*labels, 126]


def test_the_sentence_of_table_5_5_has_its_published_ids_and_labels(atis):
    words = ("from", "montreal", "to", "las", "vegas")
    labels = ("O", "B-fromloc.city_name", "O", "B-toloc.city_name", "I-toloc.city_name")
    assert {s.labels for s in atis.train + atis.valid + atis.test if s.words == words} == {labels}
    assert atis.vocabulary.word_ids(words).tolist() == [208, 319, 502, 260, 539]


def test_the_test_set_has_its_known_numbers_of_words_and_slots(atis):
    labels = [label for sentence in load_test_sentences("atis") for label in sentence.labels]
    assert len(labels) == 9198
    assert sum(label.startswith("B-") for label in labels) == 2837


def test_real_digits_and_capitals_get_the_ids_of_the_pickles_own_test_set(atis, real_files):
    (path,) = real_files("atis-text/atis.test.iob")
    texts = [line.split("\t")[0] for line in path.read_text().splitlines()]
    compared = []
    for text, sentence in zip(texts, atis.test, strict=True):
        if "'" not in text:  # The pickles split clitics off, and this file does not.
            ids = atis.vocabulary.word_ids(text.title().split()[1:-1])
            assert tuple(atis.vocabulary.words[i] for i in ids) == sentence.words
            compared += sentence.words
    assert {"DIGIT", "DIGITDIGITDIGITDIGIT", "<UNK>"} <= set(compared)


def test_every_mirror_is_a_recorded_source(real_files):
    (path,) = real_files("SOURCES.tsv")
    recorded = {
        (
            "https://raw.githubusercontent.com/{repository}/{commit}/{path}".format(**row),
            row["sha256"],
        )
        for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t")
        if "atis.fold" in row["path"] or "conll2000" in row["path"]
    }
    ours = [conll2000.TRAIN, conll2000.TEST, *(m for fold in range(5) for m in mirrors(fold))]
    assert {(mirror.url, mirror.sha256) for mirror in ours} == recorded


def test_a_pickle_that_asks_for_more_than_arrays_is_refused_before_it_runs(tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    path = tmp_path / "atis.pkl"
    path.write_bytes(pickle.dumps(MakesFolder()))
    with pytest.raises(UserError, match=r"atis\.pkl.*mkdir"):
        load_corpus(path)
    assert not (tmp_path / "ran").exists()


def test_a_fold_given_as_a_path_is_the_named_corpus(atis, real_files):
    assert load_corpus(real_files("atis/atis.fold0.pkl*")[0]).fingerprint == atis.fingerprint


@pytest.mark.parametrize("protocol", range(6))
def test_an_unsplit_pickle_is_read_and_its_entities_are_not(protocol, tmp_path):
    def load(entity):
        split = [[np.array(ids, np.int32)] * 2 for ids in ([0, 1], [entity, entity], [1, 0])]
        names = {"words2idx": {"to": 0, "rome": 1}, "labels2idx": {"B-city": 0, "O": 1}}
        (tmp_path / "mine").with_suffix(".pkl").write_bytes(
            pickle.dumps((split, split, names), protocol)
        )
        return load_corpus(tmp_path / "mine.pkl")

    corpus = load(entity=7)
    assert (len(corpus.train), len(corpus.valid), len(corpus.test)) == (1, 1, 2)
    assert (corpus.test[0].words, corpus.test[0].labels) == (("to", "rome"), ("O", "B-city"))
    assert load(entity=8) == corpus
