from dataclasses import replace

import pytest

from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.files import write_json
from theano_cwrnn.lab.keys import Key
from theano_cwrnn.lab.results import Results
from theano_cwrnn.studies.default import corpora, model_defaults
from theano_cwrnn.studies.default import plan as tuned
from theano_cwrnn.studies.default.chapter import chapter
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
        Key("a 200", "default"): runs(80, 90),
        Key("b 200", "default"): runs(50, 50),
        Key("a 200", "no CRF"): runs(79, 87)[::-1],
        Key("b 200", "no CRF"): runs(40, 40),
    }
    assert ablation_table(ablation).rows == [
        ["default", "87.00", "52.00", "–"],
        ["no CRF", "-2.00", "-10.00", "-6.00 ± 0.50"],
    ]


def test_a_column_with_no_finished_run_leaves_no_mean(runs):
    failed = [replace(run, status="diverged") for run in runs(0)]
    rows = {
        Key("a", "default"): runs(80),
        Key("b", "default"): runs(70),
        Key("a", "x"): runs(81),
        Key("b", "x"): failed,
    }
    assert ablation_table(rows).rows[1] == ["x", "+1.00", "–", "–"]


def test_a_tuned_clockwork_model_stands_against_its_published_score(runs):
    table = clockwork_table({"cwrnn": runs(95, 96, model="cwrnn")}, runs(97), None)
    clockwork, default = (dict(zip(table.columns, row, strict=True)) for row in table.rows)
    assert (clockwork["Published"], clockwork["Diff."]) == ("95.23", "+0.27")
    assert (default["Published"], default["Test F1"]) == ("–", "97.00")


def test_the_standing_checks_join_the_chapter_once_they_have_run(made_up, tmp_path):
    def tables():
        return dict(shown for section in chapter(results).sections.values() for shown in section)

    results = Results(tmp_path)
    assert not tables()
    plans = {
        "corpora": corpora.plan([DEMO], 1, tuned.RECIPE),
        "defaults": model_defaults.plan(DEMO, 1, 5),
    }
    for part, plan in plans.items():
        runs = {key: [made_up(trial.settings, 90) for trial in row] for key, row in plan.items()}
        results.write(part, runs, "", detail=False)
    write_json(tmp_path / "corpora-crfsuite.json", {"demo": 88})
    assert tables()["corpora"].rows[0][:3] == ["demo", "91.50", "88.00"]
    assert tables()["defaults"].rows[0][:2] == ["cwrnn", "91.50"]
