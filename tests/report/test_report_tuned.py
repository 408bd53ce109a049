from dataclasses import replace

import pytest

from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.studies.default import plan as tuned
from theano_cwrnn.studies.default.tables import ablation_table, clockwork_table

DEMO = load_corpus("demo")


@pytest.fixture
def runs(made_up):
    def of(*scores, **changes):
        settings = [replace(tuned.RECIPE, seed=seed, **changes) for seed in range(len(scores))]
        return list(map(made_up, settings, scores))

    return of


@pytest.mark.parametrize(
    "plan",
    [
        tuned.ablation_plan([DEMO], 1),
        tuned.small_parts_plan([DEMO], 1),
        tuned.clockwork_search_plan(replace(DEMO, valid=DEMO.valid + DEMO.train[:5])),
    ],
)
def test_what_chooses_a_setting_has_no_test_split_and_validates_on_new_sentences(plan):
    for corpus in (trial.corpus for trials in plan.values() for trial in trials):
        assert corpus.valid
        assert not corpus.test
        assert not {s.words for s in corpus.valid} & {s.words for s in corpus.train}


def test_a_change_is_paired_by_seed_and_its_error_leaves_out_the_gap_between_corpora(runs):
    ablation = {
        "a 200: default": runs(80, 90),
        "b 200: default": runs(50, 50),
        "a 200: no CRF": runs(79, 87)[::-1],
        "b 200: no CRF": runs(40, 40),
    }
    assert ablation_table(ablation).rows == [
        ["default", "87.00", "52.00", "–"],
        ["no CRF", "-2.00", "-10.00", "-6.00 ± 0.50"],
    ]


def test_a_column_with_no_finished_run_leaves_no_mean(runs):
    failed = [replace(run, status="diverged") for run in runs(0)]
    rows = {"a: default": runs(80), "b: default": runs(70), "a: x": runs(81), "b: x": failed}
    assert ablation_table(rows).rows[1] == ["x", "+1.00", "–", "–"]


def test_a_tuned_clockwork_model_stands_against_its_published_score(runs):
    table = clockwork_table({"cwrnn": runs(95, 96, model="cwrnn")}, runs(97), None)
    clockwork, default = (dict(zip(table.columns, row, strict=True)) for row in table.rows)
    assert (clockwork["Published"], clockwork["Diff."]) == ("95.23", "+0.27")
    assert (default["Published"], default["Test F1"]) == ("–", "97.00")
