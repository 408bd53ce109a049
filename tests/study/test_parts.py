"""`make study` trains only what the results lack, and notes what each part was based on."""

from dataclasses import replace
from itertools import count

import pytest

from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.lab.experiment import Experiment
from theano_cwrnn.lab.ledger import Ledger
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.study import Part
from theano_cwrnn.lab.trials.trial import Outcome
from theano_cwrnn.recipes import RECIPES
from theano_cwrnn.settings import THESIS
from theano_cwrnn.studies.thesis import parts as thesis
from theano_cwrnn.studies.thesis.recall import recall_plan, recall_scores

DEMO = load_corpus("demo")


@pytest.fixture
def trained():
    return []


@pytest.fixture
def fresh_clone(tmp_path, trained):
    """An experiment with no runs/ folder yet. The fewer the modules, the better a run validates.

    With no clock, the first two seeds are the best of all, and the others are poor.
    """

    def workers(trials):
        for trial in trials:
            trained.append(settings := trial.settings)
            f1 = 90 + settings.lr - len(settings.periods if settings.has("periods") else ())
            if settings.reading == "no-clock":
                f1 = 99 if settings.seed <= 1002 else 50
            scores = {"valid_f1": f1, "valid_score": f1, "test_f1": f1, "chunks": "1,1,1 0,1,1"}
            yield trial, Outcome(replace(trial.blank_record(), **scores), "O O\n")

    clones = count()
    return lambda: Experiment(DEMO, Ledger(tmp_path / str(next(clones)), workers), lambda _: None)


@pytest.fixture
def results(tmp_path):
    return Results(tmp_path / "results")


@pytest.fixture
def study(fresh_clone, results):
    return lambda name, part: part.run(name, fresh_clone(), results, "")


def seeds(number, **options):
    return Part(lambda experiment, _: experiment.repeat({"cwrnn": THESIS}, number), **options)


def search(*rates):
    def plan(experiment, _):
        rows = experiment.repeat({str(lr): THESIS.replace(lr=lr) for lr in rates}, 1)
        return {"cwrnn": [trial for (trial,) in rows.values()]}

    return Part(plan)


def after(earlier):
    def plan(experiment, results):
        best = max(results.read(earlier)["cwrnn"], key=lambda run: run.valid_f1)
        return experiment.repeat({"cwrnn": best.settings}, 1)

    return Part(plan)


def test_more_seeds_add_to_the_committed_ones(study, results, trained):
    study("seeds", seeds(2, paired=True))
    study("seeds", seeds(3, paired=True))
    assert [settings.seed for settings in trained] == [1001, 1002, 1003]
    assert [run.chunks for run in results.read("seeds")["cwrnn"]] == ["1,1,1 0,1,1"] * 3


def test_a_part_that_was_stopped_goes_on_in_another_clone(study, fresh_clone, results, trained):
    def stop_after_two(message):
        if message.startswith("[2/"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        seeds(3).run("seeds", replace(fresh_clone(), say=stop_after_two), results, "")
    assert not results.has("seeds")
    study("seeds", seeds(3))
    assert [settings.seed for settings in trained] == [1001, 1002, 1003]
    assert sorted(path.name for path in results.folder.iterdir()) == [
        "provenance.json",
        "seeds.jsonl",
    ]


def test_a_part_takes_the_runs_that_another_has(study, trained):
    study("seeds", seeds(2))
    study("gap", seeds(3, reuses=["seeds"]))
    assert [settings.seed for settings in trained] == [1001, 1002, 1003]


def test_a_run_of_an_older_recipe_is_trained_again(study, trained, monkeypatch):
    study("seeds", seeds(1))
    monkeypatch.setitem(RECIPES, "thesis", replace(RECIPES["thesis"], revision=99))
    study("seeds", seeds(1))
    assert len(trained) == 2


def test_a_run_without_its_sentences_is_trained_again_for_a_paired_test(study, results):
    study("seeds", seeds(1))
    study("seeds", seeds(1, paired=True))
    assert results.read("seeds")["cwrnn"][0].chunks


def test_only_the_readings_that_lead_on_validation_get_five_seeds(study, results):
    study("search", thesis.PARTS["search"])
    study("readings", thesis.PARTS["readings"])
    counts = {name: len(runs) for name, runs in results.read("readings").items()}
    assert counts["The mask, with no clock"] == counts["Two modules"] == 5
    assert sorted(counts.values()) == [2] * (len(counts) - 3) + [5] * 3


def test_more_seeds_add_to_the_recall_scores(fresh_clone, trained):
    earlier = recall_scores(fresh_clone(), recall_plan(1, epochs=1), [])
    earlier = [replace(cue, accuracies=[12.5]) for cue in earlier]
    trained.clear()
    cues = recall_scores(fresh_clone(), recall_plan(2, epochs=1), earlier)
    assert {settings.seed for settings in trained} == {1002}
    assert {tuple(cue.accuracies) for cue in cues} == {(12.5, 50)}


@pytest.mark.parametrize("added_to", [True, False])
def test_a_measurement_that_is_added_to_keeps_its_earlier_commits(study, results, added_to):
    results.note_provenance("claims", "", ["earlier"])
    study("claims", Part(measure=lambda *_: added_to))
    assert ("earlier" in results.commits("claims")) == added_to


def test_a_new_winner_outdates_all_that_rests_on_it_until_that_is_run_again(study, results):
    study("search", search(0.2))
    study("seeds", after("search"))
    study("speed", after("seeds"))
    study("apart", seeds(1))
    study("search", search(0.1, 0.2))
    assert not results.outdated()
    study("search", search(0.1, 0.2, 0.3))
    assert results.outdated() == {"seeds": "search", "speed": "seeds"}
    study("seeds", after("search"))
    assert results.outdated() == {"speed": "seeds"}
    study("speed", after("seeds"))
    assert not results.outdated()
