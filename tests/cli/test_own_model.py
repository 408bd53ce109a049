"""A researcher's own cell, in their own file, through every command."""

import json
import os
import subprocess
import sys

import pytest

CODE = """
from theano_cwrnn.backend import T
from theano_cwrnn.layers.cells import Elman
from theano_cwrnn.models import labeller, model
from theano_cwrnn.options import Option, any_of


class Tanh(Elman):
    def step(self, p, t, drive, h):
        return [T.tanh(drive + T.dot(h, p["U"]))]


@model("tanh", "Tanh RNN", [Option("units", 8, draw=any_of(12, 16))])
def tanh(s):
    return labeller(s, Tanh(s.units))
"""
MINE = ["--code", "mine.py", "--model", "tanh", "--recipe", "thesis", "--epochs", "3"]


@pytest.fixture
def cwrnn(tmp_path):
    (tmp_path / "mine.py").write_text(CODE)

    def run(*arguments, status=0):
        done = subprocess.run(
            [sys.executable, "-m", "theano_cwrnn", *arguments],
            cwd=tmp_path,
            env={name: value for name, value in os.environ.items() if name != "CWRNN_CODE"},
            input="flights to boston",
            capture_output=True,
            text=True,
        )
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
        return done.stdout + done.stderr * bool(status)

    return run


def test_it_trains_and_then_loads_only_where_its_file_is_named(cwrnn, tmp_path):
    cwrnn("train", "demo", *MINE, "--lr", "0.2", "--set", "units=24", "--out", "a")
    cwrnn("train", "demo", "--recipe", "thesis", "--epochs", "2", "--out", "b")
    assert json.loads((tmp_path / "a/config.json").read_text())["settings"]["units"] == 24
    assert "[boston](to_city)" in cwrnn("tag", "a", "--code", "mine.py")
    assert json.loads(cwrnn("evaluate", "a", "demo", "--code", "mine.py", "--json"))["f1"] > 80
    assert json.loads(cwrnn("compare", "a", "b", "--code", "mine.py", "--json"))["a"]["f1"] > 80

    (tmp_path / "mine.py").write_text(CODE.replace("s.units", "s.units + 1"))
    refused = cwrnn("tag", "a", "--code", "mine.py", status=1)
    assert "has been edited since" in refused
    assert "declares {'E'" in refused

    (tmp_path / "mine.py").write_text("open('ran', 'w')")
    assert "your own model tanh. Give its file as --code" in cwrnn("tag", "a", status=1)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('p["U"]', 'p["R"]', "mine.py, line 10: tanh fails with KeyError: 'R'"),
        ('[T.tanh(drive + T.dot(h, p["U"]))]', "T.tanh(drive)", "must return a list"),
        ("return labeller", "labeller", "must return labeller"),
    ],
)
def test_a_slip_in_it_is_named_and_does_not_block_the_folder(
    cwrnn, tmp_path, right, wrong, message
):
    (tmp_path / "mine.py").write_text(CODE.replace(right, wrong))
    assert message in cwrnn("train", "demo", *MINE, "--out", "a", status=1)
    cwrnn("train", "demo", "--recipe", "thesis", "--epochs", "1", "--out", "a")


def test_a_search_draws_its_option_and_forgets_its_trials_once_it_is_edited(cwrnn, tmp_path):
    search = ["search", "demo", *MINE, "--trials", "1", "--out", "found"]
    (best,) = (line for line in cwrnn(*search).splitlines() if line.startswith("Train the best"))
    assert "--set units=1" in best
    cwrnn(*best.split()[4:])
    (tmp_path / "mine.py").write_text(CODE + "# edited\n")
    cwrnn(*search)
    assert len(list(tmp_path.glob("found/trials/*.json"))) == 2
