import gzip
import pickle
from dataclasses import replace

import numpy as np
import pytest

from theano_cwrnn.corpus import Corpus, Sentence, Turn, Vocabulary, load_corpus
from theano_cwrnn.settings import Settings
from theano_cwrnn.tagger import Tagger

SMALL = Settings("dialog-bi-gru", "thesis", window=1, embedding=8, hidden=8, epochs=2, lr=0.1)


def dialogues(count, name):
    """A bare city is the origin if the destination has been given, and the other way round."""
    rng, sentences = np.random.default_rng(count), []
    for i in range(count):
        first, second = map(str, rng.permutation(["from", "to"]))
        said = Sentence((f"{first}ville",), (f"B-{first}",), turn=Turn(f"{name}{i}", 0))
        sentences += [said, Sentence(("there",), (f"B-{second}.it",), turn=Turn(f"{name}{i}", 1))]
    return tuple(sentences)


def test_history_settles_what_a_turn_alone_cannot_and_is_saved(tmp_path):
    train, valid, test = dialogues(200, "a"), dialogues(20, "b"), dialogues(50, "c")
    corpus = Corpus("turns", train, valid, test, Vocabulary.from_training(train))
    Tagger.train(corpus, replace(SMALL, epochs=5)).save(tmp_path)
    assert Tagger.load(tmp_path).score(test).f1 == 100
    assert Tagger.train(corpus, replace(SMALL, model="bi-gru")).score(test).f1 < 85


@pytest.fixture
def atis(real_files, tmp_path):
    """Trains on a copy of the pickle, with some of its columns scrambled."""
    (path,) = real_files("atis/atis.fold0.pkl.gz")

    def predictions(*scrambled):
        *splits, dictionaries = pickle.loads(gzip.decompress(path.read_bytes()), encoding="latin1")
        splits = [[list(column[:300]) for column in split] for split in splits]
        for split, column in scrambled:
            splits[split][column] = [row[::-1].copy() for row in splits[split][column]]
        (copy := tmp_path / "copy.pkl").write_bytes(pickle.dumps((*splits, dictionaries), 4))
        corpus = load_corpus(copy)
        tagger = Tagger.train(
            corpus, replace(SMALL, epochs=1, lr=1.0)
        )  # so validation chooses nothing
        found = tagger.evaluate([*corpus.valid, *corpus.test]).predictions
        return [(each.labels, each.confidences) for each in found]  # calibration may read them

    return predictions


def test_held_out_labels_and_the_entity_column_change_no_prediction(atis):
    (train, valid, test), (entities, labels) = range(3), (1, 2)
    hidden = [(valid, labels), (test, labels), *((split, entities) for split in range(3))]
    assert atis(*hidden) == atis() != atis((train, labels))
