import json
import os
from dataclasses import replace

import numpy as np
import pytest

import conlleval
from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.lab.executors.local import on_local_cores, run_trial
from theano_cwrnn.lab.ledger import Ledger
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.search import draw, fresh_seeds
from theano_cwrnn.lab.trials.records import Record, best_on_validation
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.layers.layer import Task
from theano_cwrnn.models import MODELS
from theano_cwrnn.network import Network
from theano_cwrnn.paths import shipped_folder
from theano_cwrnn.recipes import RECIPES
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.thesis.probes import multiply_adds
from theano_cwrnn.tagger import Tagger
from theano_cwrnn.versions import IS_THEANO

DEMO = load_corpus("demo")
SMALL = Settings(recipe="thesis", window=3, embedding=8, hidden=16, epochs=3)
TRIALS = [Trial(DEMO, settings) for settings in fresh_seeds(SMALL, 3)]


def in_this_process(trials):
    return ((trial, run_trial(trial)) for trial in trials)


def run(ledger, trials):
    ran = []
    ledger.run(trials, ran.append)
    return ran


@pytest.fixture
def ledger(tmp_path):
    return Ledger(tmp_path, in_this_process)


def test_draws_cover_table_5_8_and_stay_inside_it():
    draws = [draw(Settings("conv-cwrnn", "thesis"), trial) for trial in range(300)]
    assert {d.window for d in draws} == {3, 5, 7, 9}
    assert {d.embedding for d in draws} == {50, 100}
    assert {d.filter_width for d in draws} == {3, 7, 9}
    assert 0.1 <= min(d.lr for d in draws) < 0.12
    assert 0.98 < max(d.lr for d in draws) <= 1
    assert all(1 <= d.seed <= 1000 < TRIALS[0].settings.seed for d in draws)


def test_the_draws_are_those_of_the_committed_search():
    for records in Results(shipped_folder("results")).read("search").values():
        base = Settings(records[0].settings.model, "thesis")
        assert [record.settings for record in records] == [draw(base, i) for i in range(20)]


def test_a_setting_that_is_given_is_not_drawn():
    assert {draw(Settings(recipe="thesis", window=1), i).window for i in range(9)} == {1}


def test_a_record_is_read_back_as_it_was_written():
    record = TRIALS[0].blank_record()
    assert Record.from_dict(json.loads(json.dumps(record.to_dict()))) == record


@pytest.mark.parametrize("model", MODELS)
def test_a_search_draws_only_settings_that_the_model_takes(model):
    assert len({draw(Settings(model, "thesis"), trial) for trial in range(12)}) == 12


def test_a_clockwork_model_and_its_twin_get_the_same_draws():
    for trial in range(20):
        twin = draw(Settings("bi-rnn", "thesis"), trial)
        assert draw(Settings("bi-cwrnn", "thesis"), trial) == replace(twin, model="bi-cwrnn")


# For each recipe: its revision, then each epoch's loss and validation F1.
RECORDED = {
    "thesis": (3, [1.407, 0.7222, 0.4319], [30.93, 57.44, 70.19]),
    "literal": (3, [1.229, 0.4684, 0.2633], [54.08, 70.99, 82.04]),
    "slides": (3, [1.104, 0.2377, 0.1469], [86.64, 94.91, 95.28]),
    "paper": (1, [2.303, 1.795, 1.625], [0.0, 0.0, 0.0]),
    "tuned": (5, [1.022, 0.2115, 0.1482], [88.66, 92.45, 93.96]),
}


@pytest.mark.parametrize("recipe", RECIPES)
def test_training_has_not_changed_without_a_new_revision(recipe):
    """Old runs are reused by their revision. If this fails, raise it and record the run anew."""
    if IS_THEANO and recipe in ("tuned", "slides", "paper"):
        pytest.skip("Theano takes minutes to compile it, and test_parity compares the libraries")
    settings = Settings(recipe=recipe, embedding=8, hidden=16, epochs=3)
    record, (revision, losses, scores) = run_trial(Trial(DEMO, settings)).record, RECORDED[recipe]
    assert RECIPES[recipe].revision == revision
    assert record.loss_curve == pytest.approx(losses, rel=0.002)
    assert record.valid_curve == pytest.approx(scores, abs=0.5)


def test_raising_a_revision_retires_the_trials_of_that_recipe_alone(monkeypatch):
    def names():
        return {recipe: Trial(DEMO, Settings(recipe=recipe)).name for recipe in RECIPES}

    before = names()
    monkeypatch.setitem(RECIPES, "slides", replace(RECIPES["slides"], revision=0))
    assert [recipe for recipe, name in names().items() if name != before[recipe]] == ["slides"]


def test_the_observer_does_not_change_training(ledger):
    (record,) = run(ledger, TRIALS[:1])
    unobserved = Tagger.train(DEMO, record.settings)
    assert record.test_f1 == unobserved.score(DEMO.test).f1
    assert record.test_curve[record.best_epoch - 1] == round(record.test_f1, 2)


def test_the_saved_predictions_and_counts_give_the_recorded_score(ledger):
    (record,) = run(ledger, TRIALS[:1])
    saved = conlleval.read_sentences(ledger.folder / ledger.predictions(TRIALS[0]))
    _, gold, predicted = zip(*saved, strict=True)
    assert conlleval.score(gold, predicted).f1 == record.test_f1
    assert np.array_equal(conlleval.sentence_counts(gold, predicted), record.counts)
    assert ledger.record(TRIALS[0]) == record


def test_the_winner_is_chosen_on_validation_whatever_the_test_says(ledger):
    (record,) = run(ledger, TRIALS[:1])
    lucky = replace(record, valid_score=1, test_f1=99)
    sound = replace(record, valid_score=2, test_f1=0)
    assert best_on_validation([lucky, sound]) is sound


def test_an_interrupted_study_goes_on_where_it_stopped(ledger):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ledger.run(TRIALS, interrupt)
    assert [record.settings for record in run(ledger, TRIALS)] == [t.settings for t in TRIALS[1:]]
    assert run(ledger, TRIALS) == []


def test_changed_settings_or_data_are_never_served_an_old_result(ledger):
    run(ledger, TRIALS[:1])
    settings = TRIALS[0].settings
    changed = [
        Trial(DEMO, replace(settings, epochs=2)),
        Trial(replace(DEMO, valid=DEMO.valid[1:]), settings),
    ]
    assert ledger.unfinished([TRIALS[0], *changed]) == changed


def test_a_run_is_adopted_from_another_folder_with_its_predictions(tmp_path):
    first, second = (Ledger(tmp_path / name, in_this_process) for name in "ab")
    run(first, TRIALS[:1])
    second.adopt(TRIALS, [first.folder])
    assert second.unfinished(TRIALS) == TRIALS[1:]


class Fatal(Trial):
    """Kills the worker that receives it, as running out of memory would."""

    def __reduce__(self):
        return os._exit, (9,)


def test_a_trial_that_diverges_or_kills_its_process_is_recorded_and_the_rest_go_on(tmp_path):
    trials = [Fatal(DEMO, SMALL), Trial(DEMO, replace(SMALL, lr=1e30)), TRIALS[0]]
    ledger = Ledger(tmp_path, on_local_cores)
    run(ledger, trials)
    assert [ledger.record(t).status for t in trials] == ["crashed", "diverged", "finished"]
    assert ledger.record(trials[2]).test_f1 == run_trial(trials[2]).record.test_f1
    assert ledger.unfinished(trials) == trials[:1]


def test_multiply_adds_count_only_the_modules_that_fire():
    network = Network(
        Settings(recipe="thesis", window=1, embedding=10, hidden=4, periods=(1, 2)), Task(5, 5)
    )
    fast, slow = 2 * (10 + 4), 2 * (10 + 2)
    assert multiply_adds(network, np.arange(4)) == fast + slow / 2


VECTORS = {"to": np.ones(SMALL.embedding, np.float32)}
BACKWARDS = tuple(replace(s, words=s.words[::-1]) for s in DEMO.test)


def test_vectors_and_other_tests_name_a_trial_by_their_content_and_only_when_given():
    plain = TRIALS[0]
    given = [
        replace(plain, vectors=VECTORS),
        replace(plain, vectors={"to": -VECTORS["to"]}),
        replace(plain, other_tests={"noisy": DEMO.test}),
        replace(plain, other_tests={"noisy": BACKWARDS}),
        replace(plain, other_tests={"backwards": BACKWARDS}),
    ]
    assert len({trial.name for trial in [plain, *given]}) == 6
    assert plain.data_fingerprint == DEMO.fingerprint
    assert "other_f1" not in plain.blank_record().to_dict()


def test_a_trial_starts_from_its_vectors_and_is_scored_on_its_other_tests(ledger):
    tests = {"same": DEMO.test, "backwards": BACKWARDS}
    trials = [TRIALS[0], replace(TRIALS[0], other_tests=tests), replace(TRIALS[0], vectors=VECTORS)]
    run(ledger, trials)
    plain, tested, started = map(ledger.record, trials)
    assert tested.other_f1["backwards"] < tested.other_f1["same"] == plain.test_f1
    assert tested.loss_curve == plain.loss_curve != started.loss_curve


def test_a_cluster_worker_gets_all_of_a_trials_data():
    pytest.importorskip("distributed")
    from theano_cwrnn.lab.executors.remote import pack, unpack

    trial = replace(TRIALS[0], vectors=VECTORS, other_tests={"backwards": BACKWARDS})
    assert unpack(pack(trial), json.dumps(trial.settings.to_dict())).name == trial.name
