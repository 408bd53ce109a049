"""A real scheduler and real workers on loopback, each in a folder of its own."""

import json
import socket
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.executors.local import run_trial
from theano_cwrnn.lab.executors.placement import Placement
from theano_cwrnn.lab.ledger import Ledger
from theano_cwrnn.lab.search import draw
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.settings import Settings

distributed = pytest.importorskip("distributed")

DEMO = load_corpus("demo")
TRIALS = [Trial(DEMO, draw(Settings(recipe="thesis", epochs=1), i)) for i in range(6)]
SEEDS = [trial.settings.seed for trial in TRIALS]

# A worker notes each trial that it begins, and holds it until the test lets it go.
GATED = """
import os, pathlib, time
from theano_cwrnn.lab.executors import remote
from theano_cwrnn.lab.executors.local import run_trial as train
def gated(trial):
    with open("begun", "a") as log:
        print(trial.settings.seed, file=log)
    while not pathlib.Path("go").exists() and not pathlib.Path(f"go{trial.settings.seed}").exists():
        time.sleep(0.05)
    return train(trial)
remote.run_trial = gated
"""
OUTDATED = "from theano_cwrnn.recipes import RECIPES\nvars(RECIPES['thesis'])['revision'] = 0\n"


def until(condition):
    deadline = time.monotonic() + 240  # a worker may have to compile
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, {}
        file = folder / "scheduler.json"
        options = "--host 127.0.0.1 --port 0 --no-dashboard --dashboard-address 127.0.0.1:0"
        self.start("scheduler", f"distributed.cli.dask_scheduler {options} --scheduler-file", file)
        until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = distributed.Client(self.address, set_as_default=False)

    def start(self, name, command, *arguments):
        (self.folder / name).mkdir()
        command = [sys.executable, "-m", *command.split(), *arguments]
        self.processes[name] = subprocess.Popen(command, cwd=self.folder / name)

    def add_worker(self, name, preload=GATED):
        (script := self.folder / f"preload_{name}.py").write_text(preload)
        options = "--host 127.0.0.1 --dashboard-address 127.0.0.1:0 --no-dashboard --no-nanny"
        command = f"distributed.cli.dask_worker {self.address} {options} --nthreads 1 --preload"
        self.start(name, command, script)

    def kill(self, name):
        self.processes[name].kill()
        self.processes[name].wait()

    def begun(self, name):
        log = self.folder / name / "begun"
        return [int(seed) for seed in log.read_text().split()] if log.exists() else []

    def release(self, name, seed=""):
        (self.folder / name / f"go{seed}").touch()

    def ledger(self, say=print):
        return Ledger(self.folder / "out", Placement(scheduler=self.address).workers(say))


@pytest.fixture
def cluster(tmp_path):
    cluster = Cluster(tmp_path)
    yield cluster
    cluster.client.close()
    for name in cluster.processes:
        cluster.kill(name)


def test_killing_a_worker_and_then_the_client_loses_and_repeats_nothing_finished(cluster):
    ledger = cluster.ledger()
    for name in "ab":
        cluster.add_worker(name)
    cluster.client.wait_for_workers(2)
    search = f"theano_cwrnn search demo --trials 6 --epochs 1 --scheduler {cluster.address} --out"
    cluster.start("client", search, ledger.folder)

    cluster.release("a", until(lambda: cluster.begun("a"))[0])
    until(lambda: len(ledger.unfinished(TRIALS)) == 5 and len(cluster.begun("a")) == 2)
    cluster.kill("a")
    cluster.kill("client")
    cluster.release("b")
    until(lambda: len(cluster.client.list_datasets()) >= 5 and len(cluster.begun("b")) == 5)
    until(lambda: not any(cluster.client.processing().values()))
    cluster.kill("b")  # as when a Slurm job ends: only the scheduler is left

    assert len(ledger.unfinished(TRIALS)) == 5
    ledger.run(TRIALS, print)
    finished, interrupted = cluster.begun("a")
    assert sorted([finished, *cluster.begun("b")]) == sorted(SEEDS)
    assert interrupted in cluster.begun("b")
    for trial in TRIALS:
        local = run_trial(trial)
        unsteady = {"seconds": 0, "commit": ""}
        assert replace(ledger.record(trial), **unsteady) == replace(local.record, **unsteady)
        assert (ledger.folder / ledger.predictions(trial)).read_text() == local.predictions


def test_a_second_client_joins_the_trial_that_a_killed_one_left_running(cluster):
    cluster.add_worker("a")
    search = f"theano_cwrnn search demo --trials 2 --epochs 1 --scheduler {cluster.address} --out"
    cluster.start("client", search, cluster.folder / "out")
    until(lambda: cluster.begun("a"))
    cluster.kill("client")
    ledger = cluster.ledger(say=lambda _: cluster.release("a"))
    ledger.run(TRIALS[:2], print)
    assert not ledger.unfinished(TRIALS[:2])
    assert sorted(cluster.begun("a")) == sorted(SEEDS[:2])
    assert not cluster.client.list_datasets()


def test_a_worker_with_other_versions_is_refused_whether_it_is_there_or_joins_later(cluster):
    joins_later = cluster.ledger(say=lambda _: cluster.add_worker("old", OUTDATED))
    for ledger in (joins_later, cluster.ledger()):
        with pytest.raises(UserError, match=r"revision \S+ instead of"):
            ledger.run(TRIALS, print)
        assert ledger.unfinished(TRIALS) == TRIALS


def test_a_scheduler_that_is_not_there_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("theano_cwrnn.lab.executors.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        for address in (f"tcp://127.0.0.1:{port}", f"http://127.0.0.1:{port}"):
            with pytest.raises(UserError, match=f"No Dask scheduler answers at {address}"):
                Ledger(tmp_path, Placement(scheduler=address).workers(print)).run(TRIALS, print)


def test_a_scheduler_that_dies_is_named(cluster, monkeypatch):
    monkeypatch.setattr("theano_cwrnn.lab.executors.cluster.CONNECT_SECONDS", 1)
    cluster.add_worker("a")
    cluster.client.wait_for_workers(1)
    cluster.client.close()
    cluster.release("a", SEEDS[0])
    with pytest.raises(UserError, match="has gone"):
        cluster.ledger().run(TRIALS, lambda _: cluster.kill("scheduler"))
    assert cluster.ledger().unfinished(TRIALS) == TRIALS[1:]
