"""Training with no validation file, on few sentences, or on intents alone."""

import json
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from typer.testing import CliRunner

from theano_cwrnn import Settings, Tagger, UserError, load_corpus
from theano_cwrnn.cli.main import app
from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.corpus.in_memory import as_corpus
from theano_cwrnn.errors import LearnedNothingError
from theano_cwrnn.inference.model_file import MODEL_FILE
from theano_cwrnn.training.checkpoints import read_checkpoint, write_checkpoint
from theano_cwrnn.training.checks import require_learning
from theano_cwrnn.training.choosing import Epoch
from theano_cwrnn.training.fitting import fit_vocabulary
from theano_cwrnn.training.job import Job
from theano_cwrnn.training.loop import Trainer
from theano_cwrnn.training.runs import CHECKPOINT, CONFIG, open_run

DEMO = load_corpus("demo")
SMALL = Settings(embedding=32, hidden=32, epochs=6, lr=0.02)
THESIS = Settings(recipe="thesis", window=3, embedding=16, hidden=32, epochs=30)


def said(text, intent):
    return Sentence(tuple(text.split()), ("O",) * len(text.split()), intent=intent)


def with_one_held_out(sentences, odd_one):
    """A corpus in which this sentence falls in the held-out tenth."""
    place = next(i for i, s in enumerate(sentences) if s is as_corpus(sentences).valid[0])
    corpus = as_corpus([*sentences[:place], odd_one, *sentences[place + 1 :]])
    assert odd_one in corpus.valid
    return corpus


FLIGHTS = [replace(s, intent="fare" if "fares" in s.words else "fly") for s in DEMO.train[:60]]
ORDERS = [
    said(f"{verb} {thing}", intent)
    for intent, verbs in {"buy": ("buy", "order", "get"), "track": ("find", "locate")}.items()
    for verb in verbs
    for thing in ("my shoes", "a lamp", "the book", "some tea")
]


def train(folder, corpus, settings=SMALL, stop_after=None, **options):
    with open_run(folder, Job(corpus, settings), **options) as run:
        return list(islice(run.epochs(), stop_after))


def test_an_intent_that_was_only_held_out_is_learned():
    tagger = Tagger.train(with_one_held_out(FLIGHTS, said("cancel my order", "cancel")))
    assert tagger.tag("cancel my order").intent == "cancel"


@pytest.mark.parametrize("settings", [SMALL, THESIS], ids=["tuned", "thesis"])
def test_a_slot_that_was_only_held_out_is_learned(settings):
    odd_one = Sentence(("orbit", "mars", "mars"), ("O", "B-planet", "I-planet"))
    tagger = Tagger.train(with_one_held_out(FLIGHTS, odd_one), settings)
    assert tagger.predict([odd_one.words]) == [list(odd_one.labels)]


def test_the_score_shown_is_that_of_a_model_that_never_saw_the_held_out_sentences(tmp_path):
    corpus = with_one_held_out(FLIGHTS, said("cancel my order", "cancel"))
    last = train(tmp_path, corpus)[-1]
    honest = Tagger.train(replace(corpus, held_out=False), SMALL).score(corpus.valid)
    assert (last.valid_f1, last.valid_intent_accuracy) == pytest.approx(
        (honest.f1, honest.intent_accuracy)
    )
    assert honest.intent_accuracy < Tagger.load(tmp_path).score(corpus.valid).intent_accuracy


def test_a_validation_file_is_not_trained_on(tmp_path):
    (tmp_path / "train.conll").write_text("to O\nrome B-city\n\n" * 20)
    (tmp_path / "valid.conll").write_text("to O\nmars B-planet\n")
    corpus = load_corpus(tmp_path / "train.conll", valid=tmp_path / "valid.conll")
    assert not Tagger.train(corpus, SMALL).vocabulary.knows("mars")


@pytest.mark.parametrize("settings", [SMALL, replace(THESIS, epochs=6)], ids=["tuned", "thesis"])
def test_a_handful_of_sentences_does_not_choose_the_epoch(settings):
    progress = Trainer(settings, DEMO.vocabulary, DEMO.train, DEMO.valid[:5]).start()
    for number, f1 in enumerate([100, 60, 60, 60, 60, 60], start=1):
        progress.record(Epoch(number, 0.0, f1, 0.0, None, f1), {})
    assert progress.best.epoch == 6


def test_with_a_handful_of_sentences_a_collapse_is_known_by_the_loss():
    progress = Trainer(THESIS, DEMO.vocabulary, DEMO.train, DEMO.valid[:5]).start()
    for number, loss in enumerate([1.0, 0.2, 0.1, 0.12, 2.0], start=1):
        progress.record(Epoch(number, loss, 50, 0.0, None, 50), {})
    assert progress.best.epoch == 4


def test_a_tie_does_not_keep_the_first_epoch_of_a_model_that_has_more_to_learn():
    progress = Trainer(THESIS, DEMO.vocabulary, DEMO.train, DEMO.valid, held_out=True).start()
    for number, f1 in enumerate([99, 99, 99, 36], start=1):
        progress.record(Epoch(number, 0.0, f1, 0.0, None, f1), {})
    assert progress.best.epoch == 3
    assert progress.collapsed


def test_an_epoch_in_which_only_the_saved_model_collapses_is_not_kept():
    trainer = Trainer(
        replace(THESIS, epochs=4), DEMO.vocabulary, DEMO.train, DEMO.valid, held_out=True
    )
    progress = trainer.start()
    for epoch in trainer.epochs(progress):
        if epoch.epoch == 3:
            progress.refit_weights["b"] -= 1000  # which silences every unit for good
    assert progress.history[-1].valid_f1 > 70
    assert progress.best.epoch == 3


def test_held_out_sentences_that_training_repeats_do_not_count_in_the_score():
    corpus = as_corpus([*FLIGHTS * 2, *DEMO.train[100:200]])
    trainer = Trainer(SMALL, corpus.vocabulary, corpus.train, corpus.valid, held_out=True)
    trained = {sentence.words for sentence in corpus.train}
    assert 0 < len(trainer.valid_sentences) < len(corpus.valid)
    assert not any(sentence.words in trained for sentence in trainer.valid_sentences)


def test_good_intents_do_not_excuse_slots_that_were_not_learned():
    job = Job(as_corpus(FLIGHTS), SMALL)
    list(job.epochs())
    job.progress.best_weights["bo"][0] = 1000  # O
    with pytest.raises(LearnedNothingError, match=r"its F1 is 0\.00"):
        require_learning(job.trainer.saved, job.progress.best_weights)


def test_each_chunk_and_each_intent_counts_once_in_choosing_the_epoch():
    trainer = Trainer(replace(SMALL, epochs=1), DEMO.vocabulary, FLIGHTS, [*FLIGHTS, *ORDERS])
    (epoch,) = trainer.epochs(trainer.start())
    chunks = sum(label[0] == "B" for sentence in FLIGHTS for label in sentence.labels)
    both = [epoch.valid_f1, epoch.valid_intent_accuracy]
    assert epoch.valid_score == pytest.approx(np.average(both, weights=[chunks, 80]))
    assert epoch.valid_intent_accuracy <= 75 < epoch.valid_f1


def test_a_file_of_intents_alone_trains_and_shows_their_accuracy(tmp_path):
    rows = [f"{' '.join(sentence.words)},{sentence.intent}\n" for sentence in ORDERS]
    (tmp_path / "orders.csv").write_text("text,intent\n" + "".join(rows))
    arguments = ["train", str(tmp_path / "orders.csv"), "--out", str(tmp_path / "run")]
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert "Saved epoch 16" in done.stdout
    assert "validation intent accuracy" in done.stdout
    assert Tagger.load(tmp_path / "run").score(ORDERS).report() == "intent accuracy: 100.00%\n"
    compare = ["compare", arguments[-1], arguments[-1], "--data", arguments[1]]
    compared = CliRunner().invoke(app, compare).stdout
    assert "Intent accuracy" in compared and "F1" not in compared


@pytest.mark.parametrize(
    ("sentences", "settings", "message"),
    [(ORDERS[:12], SMALL, "nothing to learn"), (ORDERS, THESIS, "learn no intents")],
)
def test_data_that_cannot_be_learned_from_is_refused(sentences, settings, message):
    with pytest.raises(UserError, match=message):
        Tagger.train(sentences, settings)


def test_a_run_that_learned_nothing_fails_and_saves_no_model(tmp_path):
    still = replace(THESIS, lr=1e-9, epochs=1)
    with pytest.raises(LearnedNothingError, match="on its own training sentences its F1 is"):
        train(tmp_path, DEMO, still)
    assert json.loads((tmp_path / CONFIG).read_text())["status"] == "learned nothing"
    assert not (tmp_path / MODEL_FILE).exists()
    train(tmp_path, DEMO, replace(THESIS, epochs=1))  # the failed run holds nothing to protect
    contradictions = [said("yes", intent) for intent in "aab" * 10]
    with pytest.raises(LearnedNothingError, match="commonest intent"):
        Tagger.train(contradictions, SMALL)


@pytest.mark.parametrize("has_second_model", [True, False])
def test_a_run_with_a_held_out_tenth_resumes_to_the_same_bytes(tmp_path, has_second_model):
    corpus, broken = as_corpus(FLIGHTS), tmp_path / "broken"
    train(tmp_path / "unbroken", corpus)
    train(broken, corpus, stop_after=3)
    if not has_second_model:  # as in a checkpoint of format 1 or 2
        progress = read_checkpoint(broken / CHECKPOINT)
        write_checkpoint(broken / CHECKPOINT, replace(progress, refit_weights={}))
    assert len(train(broken, corpus, resume=True)) == 3
    assert (broken / MODEL_FILE).read_bytes() == (tmp_path / "unbroken" / MODEL_FILE).read_bytes()


def test_keywords_fade_as_the_sentences_of_an_intent_grow():
    def weight(each):
        train = [Sentence((intent,), ("O",), intent=intent) for intent in "ab" * each]
        return fit_vocabulary(Settings(), Vocabulary.from_training(train), train).keywords.weight

    assert list(map(weight, (5, 30, 120))) == [40, 40, 10]
