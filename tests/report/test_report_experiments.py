import json
import runpy
from dataclasses import replace
from pathlib import Path

import pytest

from theano_cwrnn.cli.script import Request
from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.lab.experiment import Experiment
from theano_cwrnn.lab.ledger import Ledger

EXPERIMENTS = Path(__file__).parents[2] / "experiments"


@pytest.fixture
def run(study, pretend_workers, tmp_path):
    """Runs a script beside a committed study in which every model scored about 80."""

    def run(script, name="atis", seeds=1, epochs=100, trials=0):
        corpus = replace(load_corpus("demo"), name=name, fold=0, synthetic=False)
        experiment = Experiment(corpus, Ledger(tmp_path, pretend_workers), print)
        request = Request(experiment, study(lambda _: 80), seeds, epochs, trials)
        runpy.run_path(str(EXPERIMENTS / script))["reproduce"](request)
        return json.loads((tmp_path / "table.json").read_bytes())

    return run


def test_table_5_11_tests_the_runs_that_it_trains(run, capsys):
    gains = run("table_5_11.py", seeds=3)["gains"]
    assert [gain["estimate"] for gain in gains] == pytest.approx([-4] * 3)
    assert "Mesnil" in capsys.readouterr().out


def test_figure_5_3_draws_the_committed_search_and_says_so(run, tmp_path, capsys):
    rows = run("figure_5_3.py")["rows"]
    assert {round(trial["f1"]) for row in rows for trial in row["runs"]} == {80}
    assert "committed search" in capsys.readouterr().err
    assert (tmp_path / "figure_5_3.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("asked", "runs"),
    [({"epochs": 1}, 20), ({"name": "demo"}, 20), ({"trials": 3, "seeds": 2}, 6)],
)
def test_figure_5_3_trains_any_other_search(run, asked, runs):
    clockwork, _ = run("figure_5_3.py", **asked)["rows"]
    assert [round(trial["f1"]) for trial in clockwork["runs"]] == [90] * runs
