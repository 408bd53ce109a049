from dataclasses import replace

import numpy as np
import pytest

import conlleval
from theano_cwrnn.corpus import Sentence, load_corpus
from theano_cwrnn.errors import DivergedError, UserError
from theano_cwrnn.layers.layer import Task
from theano_cwrnn.network import Network
from theano_cwrnn.settings import Settings
from theano_cwrnn.tagger import Tagger
from theano_cwrnn.training.choosing import Epoch
from theano_cwrnn.training.loop import Trainer
from theano_cwrnn.training.progress import Progress
from theano_cwrnn.versions import IS_THEANO

DEMO = load_corpus("demo")
SMALL = Settings(recipe="thesis", window=5, embedding=16, hidden=32, epochs=4)


@pytest.fixture(scope="module")
def tagger():
    return Tagger.train(DEMO, SMALL)


def same_weights(first, second):
    return all(np.array_equal(first.weights[name], second.weights[name]) for name in first.weights)


def test_a_few_epochs_learn_the_demo(tagger):
    assert tagger.score(DEMO.test).f1 > 80


def test_scoring_nothing_is_refused_rather_than_given_zero(tagger):
    assert tagger.score("demo") == tagger.score(DEMO) == tagger.score(DEMO.test)
    with pytest.raises(UserError, match="no test split"):
        tagger.score(replace(DEMO, test=()))


def test_the_same_seed_gives_the_same_weights_and_another_does_not(tagger):
    assert same_weights(tagger, Tagger.train(DEMO, SMALL))
    assert not same_weights(tagger, Tagger.train(DEMO, replace(SMALL, seed=2)))


def test_the_test_split_does_not_reach_the_weights(tagger):
    assert same_weights(tagger, Tagger.train(replace(DEMO, test=()), SMALL))


def test_a_sentences_labels_do_not_depend_on_its_company(tagger):
    sentences = [[], *(sentence.words for sentence in DEMO.test[:20]), ["unheard-of"]]
    assert tagger.predict(sentences) == [tagger.predict([words])[0] for words in sentences]
    assert tagger.predict([]) == []


def test_a_sentence_of_ten_thousand_words_trains_and_is_tagged_whole():
    words, labels = (
        tuple(item for sentence in DEMO.train * 2 for item in getattr(sentence, part))[:10_000]
        for part in ("words", "labels")
    )
    long = replace(DEMO, train=(Sentence(words, labels), *DEMO.train))
    assert len(Tagger.train(long, replace(SMALL, epochs=1)).predict([words])[0]) == 10_000


def test_validation_counts_labels_that_training_never_saw():
    valid = [*DEMO.valid, *[Sentence(("to", "mars"), ("O", "B-planet"))] * 50]
    trainer = Trainer(replace(SMALL, epochs=1), DEMO.vocabulary, DEMO.train, valid)
    (epoch,) = trainer.epochs(progress := trainer.start())
    predicted = Tagger(SMALL, DEMO.vocabulary, progress.weights).predict([s.words for s in valid])
    score = conlleval.score([sentence.labels for sentence in valid], predicted)
    assert score.types["planet"].gold == 50
    assert epoch.valid_f1 == score.f1


def test_early_stopping_waits_out_its_patience_and_keeps_the_first_best():
    progress, stops = Progress({"w": np.zeros(1, "f")}), []
    for number, f1 in enumerate([50, 70, 60, 80, 80, 75, 79], start=1):
        progress.weights["w"][0] = number
        progress.record(Epoch(number, 0.0, f1, 0.0, None, f1), progress.weights)
        stops.append(progress.finished(Settings(recipe="thesis", patience=3)))
    assert stops == [False] * 6 + [True]
    assert progress.best_weights["w"] == 4


@pytest.mark.skipif(IS_THEANO, reason="so many epochs of ATIS take Theano too long")
@pytest.mark.parametrize(
    ("recipe", "model"),
    [
        ("thesis", "conv-cwrnn"),
        ("literal", "conv-cwrnn"),
        ("literal", "deep-cwrnn"),
        ("literal", "gru"),
    ],
)
def test_the_models_that_the_usual_settings_ruin_learn_atis_by_default(recipe, model, real_files):
    real_files("atis/*")
    atis = load_corpus("atis")
    trainer = Trainer(Settings(model, recipe, epochs=12), atis.vocabulary, atis.train, atis.valid)
    *_, last = trainer.epochs(trainer.start())
    assert last.valid_f1 > (90 if recipe == "thesis" else 60)


@pytest.mark.parametrize("lr", [1e3, 1e30])
def test_a_run_that_blows_up_is_reported(lr):
    with pytest.raises(DivergedError, match="diverged in epoch 1"):
        Tagger.train(DEMO, replace(SMALL, lr=lr))


@pytest.mark.parametrize(
    ("recipe", "scale", "unit"), [("thesis", 0.2, True), ("literal", 1, False)]
)
def test_the_literal_recipe_drops_both_departures(recipe, scale, unit):
    weights = Network(Settings(recipe=recipe), Task(50, 9)).initial_weights(
        np.random.default_rng(0)
    )
    assert abs(weights["W"]).max() == pytest.approx(scale, rel=0.01)
    assert np.allclose(np.linalg.norm(weights["E"], axis=1), 1) == unit


@pytest.mark.parametrize(
    "bad",
    [
        {"model": "transformer"},
        {"window": 4},
        {"window": 3.0},
        {"hidden": 3},
        {"hidden": 10**6},
        {"lr": 0},
        {"lr": float("nan")},
        {"periods": (4, 2)},
        {"periods": (0, 1)},
        {"drop_rate": 1},
        {"seed": -1},
        {"lr": 0.4, "recipe": "tuned"},
        {"crf": "no", "recipe": "tuned"},
    ],
    ids=str,
)
def test_an_invalid_setting_is_refused_by_name(bad):
    with pytest.raises(UserError, match=f"The setting {next(iter(bad))} is"):
        Settings("dropconnect-cwrnn", "thesis").replace(**bad)
