import json

import numpy as np
import pytest

from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.errors import UserError

COMMON = Sentence(("to", "rome"), ("O", "B-city"))
RARE = Sentence(("to", "ulm"), ("O", "B-city"))
LIKE_ATIS = Vocabulary(("dc10", "<UNK>", "DIGITDIGIT", "rome"), ("O", "B-city"), "atis")


def test_words_seen_once_train_the_unknown_word():
    vocabulary = Vocabulary.from_training([COMMON] * 1000 + [RARE])
    assert vocabulary.words == ("<UNK>", "rome", "to")
    assert vocabulary.word_ids(["to", "rome", "ulm", "Rome"]).tolist() == [2, 1, 0, 0]


def test_a_tiny_corpus_keeps_all_its_words():
    assert Vocabulary.from_training([COMMON, RARE]).words == ("<UNK>", "rome", "to", "ulm")


def test_atis_normalisation_survives_json():
    vocabulary = Vocabulary.from_dict(json.loads(json.dumps(LIKE_ATIS.to_dict())))
    assert vocabulary == LIKE_ATIS
    ids = vocabulary.word_ids(["Rome", "45", "DIGITDIGIT", "DC10", "456"])
    assert ids.tolist() == [3, 2, 2, 0, 1]


def test_ids_are_int32_even_when_there_are_none():
    assert LIKE_ATIS.word_ids([]).dtype == LIKE_ATIS.label_ids([]).dtype == np.int32


def test_a_label_with_no_id_is_named():
    with pytest.raises(UserError, match="B-day"):
        LIKE_ATIS.label_ids(["O", "B-day"])
