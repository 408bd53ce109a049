from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from theano_cwrnn.corpus import Sentence, load_corpus
from theano_cwrnn.corpus.schemes import from_iob2
from theano_cwrnn.corpus.spelling import shape
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.members import unstack
from theano_cwrnn.recipes.schedules import Planned
from theano_cwrnn.settings import Settings
from theano_cwrnn.tagger import Tagger
from theano_cwrnn.training.choosing import Epoch, latest_within
from theano_cwrnn.training.loop import Trainer
from theano_cwrnn.training.progress import Progress

DEMO = load_corpus("demo")
SMALL = Settings(embedding=24, hidden=24, epochs=3, dropout=0.1)
WORDS = [sentence.words for sentence in DEMO.test]


def changed(corpus, change):
    splits = {
        name: tuple(map(change, getattr(corpus, name))) for name in ("train", "valid", "test")
    }
    return replace(corpus, **splits)


@pytest.fixture(scope="module")
def tagger():
    return Tagger.train(DEMO, SMALL)


def test_it_learns_the_demo_and_tags_names_that_it_never_saw(tagger):
    assert tagger.score(DEMO.test).f1 > 90
    assert not tagger.vocabulary.knows("Zanubury")
    assert tagger.predict([["flights", "into", "Zanubury"]]) == [["O", "O", "B-to_city"]]


def test_a_sentences_labels_do_not_depend_on_its_company(tagger):
    sentences = [[], *WORDS * 20, ["x"] * 5000]  # more than are scored at once
    alone = {words: tagger.predict([words])[0] for words in set(map(tuple, sentences))}
    assert tagger.predict(sentences) == [alone[tuple(words)] for words in sentences]


@pytest.mark.parametrize("scheme", ["IOB1", "BIOES", "BILOU", "BMES"])
def test_any_scheme_trains_the_same_model_and_is_given_back(tagger, scheme):
    corpus = changed(DEMO, lambda s: replace(s, labels=from_iob2(s.labels, scheme)))
    expected = [list(from_iob2(row, scheme)) for row in tagger.predict(WORDS)]
    assert Tagger.train(corpus, SMALL).predict(WORDS) == expected


def test_intents_are_learned_and_saved(tmp_path):
    corpus = changed(DEMO, lambda s: replace(s, intent="fare" if "fares" in s.words else "other"))
    Tagger.train(corpus, replace(SMALL, epochs=6, intent_weight=0.8)).save(tmp_path)
    assert Tagger.load(tmp_path).score(corpus.test).intent_accuracy > 98


def test_an_ensembles_first_member_is_the_single_model_and_the_others_differ(tagger, tmp_path):
    ensemble = Tagger.train(DEMO, replace(SMALL, ensemble=3))
    ensemble.save(tmp_path)
    first, second, third = unstack(Tagger.load(tmp_path).weights)
    assert np.array_equal(first["W"], tagger.weights["W"])
    assert len({member["W"].tobytes() for member in (first, second, third)}) == 3
    assert Tagger.load(tmp_path).predict(WORDS) == ensemble.predict(WORDS)


@pytest.mark.parametrize(
    "settings", [SMALL, Settings(recipe="thesis", hidden=16, epochs=3)], ids=["tuned", "thesis"]
)
def test_a_refit_learns_what_only_the_validation_sentences_hold(settings):
    corpus = replace(DEMO, valid=(Sentence(("to", "mars"), ("O", "B-planet")),) * 50)
    taggers = (Tagger.train(corpus, replace(settings, refit=refit)) for refit in (False, True))
    assert [each.predict([["to", "mars"]])[0][1] == "B-planet" for each in taggers] == [False, True]


def test_the_weights_scored_are_a_decaying_average_of_the_epochs():
    trainer = Trainer(SMALL, DEMO.vocabulary, DEMO.train, DEMO.valid)
    progress = trainer.start()
    ends = [progress.weights["W"].copy() for _ in trainer.epochs(progress)]
    expected = np.average(ends, axis=0, weights=SMALL.averaging ** np.array([2, 1, 0]))
    assert np.allclose(trainer.scored.results(progress.weights)[0]["W"], expected, atol=1e-6)


def test_the_rate_rises_for_at_most_a_tenth_of_the_run_and_then_falls():
    schedule = Planned(warm_up=4)
    assert schedule.rate_factors(1, 20, 3).tolist() == [0.25, 0.5, 0.75]
    assert schedule.rate_factors(2, 20, 3).tolist() == [0.95] * 3
    assert schedule.rate_factors(1, 2, 10).tolist() == [0.5] + [1] * 9


def test_the_latest_epoch_within_noise_of_the_best_is_kept():
    progress = Progress({}, choice=partial(latest_within, 1.0))
    for number, f1 in enumerate([80, 90, 85, 89.5, 88], start=1):
        progress.record(Epoch(number, 0.0, f1, 0.0, None, f1), {"w": np.full(1, number, "f")})
    assert progress.best.epoch == progress.best_weights["w"] == 4


@pytest.mark.parametrize("labels", [("B-city",), ("B",)])
def test_a_corpus_of_one_word_trains(labels):
    split = (Sentence(("oslo",), labels),)
    tagger = Tagger.train(replace(DEMO, train=split, valid=split), SMALL)
    assert tagger.predict([["oslo"]]) == [list(labels)]


def test_it_learns_a_script_whose_words_are_single_characters():
    """No affix is then shared, and every word has one shape."""
    words = sorted({word for sentence in DEMO.train + DEMO.valid for word in sentence.words})
    character = {word: chr(0x4E00 + i) for i, word in enumerate(words)}

    def joined(sentences):
        runs = [sentences[i : i + 5] for i in range(0, len(sentences), 5)]
        return tuple(
            Sentence(
                tuple(character[word] for s in run for word in s.words),
                tuple(label for s in run for label in s.labels),
            )
            for run in runs
        )

    corpus = replace(DEMO, train=joined(DEMO.train), valid=joined(DEMO.valid))
    tagger = Tagger.train(corpus, Settings(epochs=3, lr=0.012))
    assert tagger.score(corpus.valid).f1 > 90
    assert not tagger.weights["E"][-1].any()


def test_settings_that_name_no_recipe_are_the_tuned_ones():
    assert Settings(epochs=5) == Settings(recipe="tuned", epochs=5)


def test_shapes_tell_case_digits_and_scripts_apart():
    words = ["Apollo-13", "McDonald's", "1234567", "東京タワー", "éte\u0301"]
    assert list(map(shape, words)) == ["Aa-00", "AaAa'a", "00000", "CKー", "a"]


def test_sentences_may_come_from_a_generator(tagger):
    assert tagger.predict(iter(WORDS)) == tagger.predict(WORDS)


def test_the_wrong_kind_of_argument_is_told_the_right_one(tagger):
    with pytest.raises(UserError, match="there is predict"):
        list(tagger.tag_lines([["to", "rome"]]))
    with pytest.raises(UserError, match=r"as in Settings\("):
        Tagger.train(DEMO, {"epochs": 1})
    with pytest.raises(UserError, match="periods is 4"):
        Settings("cwrnn", periods=4)
