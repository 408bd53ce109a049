import json
import subprocess
import sys
from pathlib import Path

import pytest

import conlleval
from theano_cwrnn.studies.thesis import published

ROOT = Path(__file__).parents[2]
CWRNN = ["-m", "theano_cwrnn"]
SMALL = ["--recipe", "thesis", "--window", "3", "--embedding", "8", "--hidden", "16"]
SCRIPTS = sorted((ROOT / "experiments").glob("*.py"))


@pytest.fixture
def python(tmp_path):
    def run(*arguments, status=0):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


def f1_of(path):
    _, gold, predicted = zip(*conlleval.read_sentences(path), strict=True)
    return conlleval.score(gold, predicted).f1


def test_train_then_evaluate(python, tmp_path):
    trained = python(*CWRNN, "train", "demo", "--out", "run", "--periods", "1,3", *SMALL)
    assert "synthetic" in trained.stdout
    config = json.loads((tmp_path / "run/config.json").read_text())
    assert (config["status"], config["settings"]["periods"]) == ("finished", [1, 3])
    scored = python(*CWRNN, "evaluate", "run", "demo", "--json", "--predictions", "out.txt")
    assert json.loads(scored.stdout)["f1"] == pytest.approx(f1_of(tmp_path / "out.txt"), abs=0.005)


def test_a_run_killed_outright_resumes_to_the_same_model(python, tmp_path):
    train = [*CWRNN, "train", "demo", *SMALL, "--epochs", "30", "--patience", "30", "--out"]
    python(*train, "unbroken")
    command = [sys.executable, *train, "killed"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("epoch"))
        process.kill()
    if not (tmp_path / "killed/checkpoint.safetensors").exists():
        pytest.skip("the run finished before the signal reached it")
    assert "Resuming after epoch" in python(*train, "killed", "--resume").stderr
    unbroken, killed = (tmp_path / name / "model.safetensors" for name in ("unbroken", "killed"))
    assert unbroken.read_bytes() == killed.read_bytes()


def test_a_diverged_run_says_so_and_saves_no_model(python, tmp_path):
    failed = python(*CWRNN, "train", "demo", "--out", "run", "--lr", "1e6", *SMALL, status=1)
    assert "diverged" in failed.stderr
    assert json.loads((tmp_path / "run/config.json").read_text())["status"] == "diverged"
    assert not (tmp_path / "run/model.safetensors").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["demo", "--window", "4"], "window is 4, but must be odd"),
        (["demo", "--model", "elman", "--modules", "2"], "elman has no setting periods"),
        (["demo", "--drop-rate", "0.5"], "That is for dropconnect-cwrnn"),
        (["demo", "--model", "cwrnn", "--periods", "1,x"], "must be numbers"),
        (["missing.conll"], "no file or corpus called 'missing.conll'"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(python, tmp_path, arguments, message):
    assert message in python(*CWRNN, "train", *arguments, "--out", "run", status=1).stderr
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    "program", [CWRNN, ["-m", "conlleval"], *([script] for script in SCRIPTS)], ids=str
)
def test_help_imports_no_compiler(python, program):
    done = python("-X", "importtime", *program, "--help")
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "usage" in done.stdout.lower()
    assert "encodings" in imported
    assert not imported & {"pytensor", "theano", "numba"}


def test_a_search_extends_an_earlier_one(python, tmp_path):
    search = [*CWRNN, "search", "demo", "--epochs", "1", "--out", "found", "--trials"]
    python(*search, "1")
    assert "Reusing 1 run" in python(*search, "2").stderr
    table = json.loads((tmp_path / "found/table.json").read_text())
    best = max(table["rows"][0]["runs"], key=lambda run: run["valid_f1"])
    assert table["best"] == best["settings"]


def test_table_5_9_trains_six_models_and_a_repeat_reuses_them(python, tmp_path):
    script = [ROOT / "experiments/table_5_9.py", "--data", "demo", "--seeds", "1", "--epochs", "2"]
    first = python(*script)
    assert "synthetic" in first.stdout
    assert "95.23" not in first.stdout  # published scores are ATIS's
    (path,) = tmp_path.glob("runs/*/table.json")
    rows = json.loads(path.read_text())["rows"]
    assert [row["model"] for row in rows] == list(published.TABLE_5_9)
    for row in rows:
        (run,) = row["runs"]
        assert row["mean"] == run["f1"] == f1_of(path.parent / run["predictions"])
        assert f"{run['f1']:.2f}" in first.stdout
    repeat = python(*script)
    assert "Reusing 6 runs" in repeat.stderr
    assert repeat.stdout == first.stdout


def test_a_search_runs_on_a_file_which_has_no_test_split(python, tmp_path):
    (tmp_path / "mine.conll").write_text("to O\nboston B-city\n\n" * 20)
    search = [*CWRNN, "search", "mine.conll", "--trials", "1", "--epochs", "1", "--out", "found"]
    assert "Train the best: cwrnn train mine.conll" in python(*search).stdout
    before = (tmp_path / "found/table.json").read_text()
    assert json.loads(before)["rows"][0]["runs"][0]["f1"] is None
    assert "holds the results of" in python(*search, "--model", "elman", status=1).stderr
    assert (tmp_path / "found/table.json").read_text() == before
