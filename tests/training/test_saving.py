import json
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
from safetensors.numpy import load_file, save_file

from theano_cwrnn import files
from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.model_file import MODEL_FILE
from theano_cwrnn.settings import Settings
from theano_cwrnn.tagger import Tagger
from theano_cwrnn.training.job import Job
from theano_cwrnn.training.runs import REPLACEMENT, open_run
from theano_cwrnn.versions import LIBRARY

DEMO = load_corpus("demo")
SMALL = Settings(recipe="thesis", window=3, embedding=8, hidden=16, epochs=5)


def train(folder, settings=SMALL, corpus=DEMO, stop_after=None, **options):
    with open_run(folder, Job(corpus, settings), **options) as run:
        return list(islice(run.epochs(), stop_after))


@pytest.fixture
def finished(tmp_path):
    train(tmp_path / "finished")
    return tmp_path / "finished"


def test_a_model_of_format_1_still_opens_and_tags():
    tagger = Tagger.load(Path(__file__).parent / "format-1")
    words = ["flights", "from", "boston", "to", "denver"]
    assert tagger.predict([words]) == [["O", "O", "B-from_city", "O", "B-to_city"]]


@pytest.mark.parametrize("name", ["format-1-bi-lstm", "format-1-gru", "format-2"])
def test_a_saved_model_gives_the_labels_that_it_gave_when_it_was_saved(name):
    folder = Path(__file__).parent / name
    predicted = Tagger.load(folder).predict([sentence.words for sentence in DEMO.test[:20]])
    assert list(map(" ".join, predicted)) == (folder / "labels.txt").read_text().splitlines()


def test_the_saved_model_is_the_epoch_that_was_best_on_validation(finished):
    history = [json.loads(line) for line in (finished / "history.jsonl").read_text().splitlines()]
    assert [epoch["epoch"] for epoch in history] == [1, 2, 3, 4, 5]
    assert Tagger.load(finished).score(DEMO.valid).f1 == max(e["valid_f1"] for e in history)


@pytest.mark.parametrize(
    "settings",
    [
        SMALL,
        replace(SMALL, model="dropconnect-cwrnn"),
        Settings(embedding=8, hidden=8, epochs=5, ensemble=2),
    ],
    ids=["cwrnn", "dropconnect", "tuned ensemble"],
)
@pytest.mark.parametrize("stop_after", [0, 2, 5])
def test_a_resumed_run_ends_with_the_bytes_of_an_unbroken_one(tmp_path, settings, stop_after):
    train(tmp_path / "unbroken", settings)
    train(tmp_path / "broken", settings, stop_after=stop_after)
    assert len(train(tmp_path / "broken", settings, resume=True)) == 5 - stop_after
    unbroken, broken = (tmp_path / name / MODEL_FILE for name in ("unbroken", "broken"))
    assert unbroken.read_bytes() == broken.read_bytes()


def test_resuming_with_other_settings_or_data_is_refused(tmp_path):
    train(tmp_path, stop_after=1)
    with pytest.raises(UserError, match=r"began with lr 0\.4"):
        train(tmp_path, replace(SMALL, lr=0.1), resume=True)
    with pytest.raises(UserError, match="other data"):
        train(tmp_path, corpus=replace(DEMO, train=DEMO.train[1:]), resume=True)


def test_an_earlier_run_is_replaced_only_when_asked_and_only_by_a_finished_one(finished):
    before, other = (finished / MODEL_FILE).read_bytes(), replace(SMALL, seed=2)
    with pytest.raises(UserError, match="--overwrite"):
        train(finished, other)
    with pytest.raises(UserError, match="overwrite=True"):
        Tagger.load(finished).save(finished)
    train(finished, other, stop_after=2, overwrite=True)
    assert (finished / MODEL_FILE).read_bytes() == before
    assert len(train(finished, other, resume=True)) == 3
    assert Tagger.load(finished).settings == other
    assert json.loads((finished / "config.json").read_text())["settings"]["seed"] == 2
    assert not (finished / REPLACEMENT).exists()


@pytest.mark.parametrize("lr", [1e30, 1e-9], ids=["diverges", "learns nothing"])
def test_an_overwrite_that_fails_leaves_the_old_run_as_it_was(finished, lr):
    before = {path: path.read_bytes() for path in finished.glob("[!.]*")}
    with pytest.raises(UserError):
        train(finished, replace(SMALL, lr=lr), overwrite=True)
    assert {path: path.read_bytes() for path in finished.glob("[!.]*")} == before


def test_resuming_removes_what_a_killed_write_left_and_nothing_else(tmp_path):
    train(tmp_path, stop_after=1)
    (tmp_path / ".checkpoint.safetensors.4242.partial").write_text("cut short")
    (tmp_path / "notes.partial").write_text("the user's own")
    train(tmp_path, resume=True)
    assert [path.name for path in tmp_path.glob("*.partial")] == ["notes.partial"]


@pytest.mark.parametrize("name", ["format-1-killed", "format-2-killed"])
def test_a_run_that_an_earlier_release_left_unfinished_goes_on(tmp_path, name):
    shutil.copytree(Path(__file__).parent / name, tmp_path, dirs_exist_ok=True)
    config = json.loads((tmp_path / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(config | {"library": LIBRARY}))
    epochs = train(tmp_path, Settings.from_dict(config["settings"]), resume=True)
    assert [epoch.epoch for epoch in epochs] == [3, 4, 5]
    assert Tagger.load(tmp_path).score(DEMO.valid).f1 > 60


def test_two_runs_cannot_share_a_folder(tmp_path):
    with open_run(tmp_path, Job(DEMO, SMALL)), pytest.raises(UserError, match="Another run"):
        train(tmp_path, overwrite=True)


def test_a_model_cut_short_is_named(finished):
    path = finished / MODEL_FILE
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(UserError, match=f"{MODEL_FILE} is cut short"):
        Tagger.load(finished)


def test_a_model_from_a_newer_release_asks_for_an_upgrade(finished):
    path = finished / MODEL_FILE
    save_file(load_file(path), path, {"theano_cwrnn": json.dumps({"format_version": 99})})
    with pytest.raises(UserError, match=r"format version 99.*Upgrade"):
        Tagger.load(finished)


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    files.write_atomically(tmp_path / "kept", "old")
    monkeypatch.setattr(files.os, "fsync", full)
    with pytest.raises(OSError, match="kept"):
        files.write_atomically(tmp_path / "kept", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"kept": "old"}
