"""The default tagger's cases, with stand-ins for both taggers."""

import json
from pathlib import Path

import pytest

from benchmarks import default_tagger, first_pass
from benchmarks.cases import all_cases
from benchmarks.processes import Finished
from benchmarks.report import report
from theano_cwrnn.corpus import Corpus, Sentence, Vocabulary
from theano_cwrnn.studies.default.crfsuite import features


def test_a_word_has_its_window_its_bigrams_and_its_spelling():
    assert set(features(["a", "b", "c", "d", "e", "Boston", "g"])[5]) == {
        *(b"0=b", b"1=c", b"2=d", b"3=e", b"4=boston", b"5=g", b"6=", b"7=", b"8="),
        *(b"<e boston", b">boston g"),
        *(b"bias", b"=Aa", b"p2bo", b"p3bos", b"s1n", b"s2on", b"s3ton", b"s4ston"),
    }


@pytest.mark.parametrize("length", [0, 1, 2, 12])
def test_every_word_gets_features(length):
    assert len(features(["é"] * length)) == length


def test_held_out_text_is_tagged_once_and_only_the_test_split_is_scored():
    valid, *test = (Sentence((word,), ("B-city",)) for word in ("oslo", "rome", "bern"))
    corpus, seen = Corpus("", (), (valid,), tuple(test), Vocabulary.from_training(test)), []

    def predict(sentences):
        seen.extend(word for words in sentences for word in words)
        return [["B-city" if word == "rome" else "O" for word in words] for words in sentences]

    assert first_pass.measure(predict, corpus)["f1"] == pytest.approx(200 / 3)
    assert [seen.count(word) for word in ("oslo", "rome", "bern")] == [1, 1, 1]


@pytest.fixture
def started(monkeypatch, tmp_path):
    """The processes that were asked for, as (what, cores). None is run."""
    log = []

    def run(command, cores=None):
        if "benchmarks.first_pass" in command:
            log.append((command[3], cores))
            assert command[-1].is_file()
            return Finished(json.dumps({"seconds": 1e-4, "f1": 90.0}), 0, 1, 1)
        if "--epochs" in command:
            return Finished("", 0, 1, 1)
        ours = "--out" in command
        log.append(("train", cores))
        model = command[-1] / "model.safetensors" if ours else command[-1]
        Path(model).write_bytes(bytes(2000 if ours else 1000))
        return Finished("", 0, 40 if ours else 80, 100)

    monkeypatch.setattr(default_tagger, "run", run)
    monkeypatch.setattr(default_tagger, "two_cores", lambda: [0, 1])
    monkeypatch.setattr(default_tagger, "MODELS_FOLDER", tmp_path / "models")
    return log


def test_training_gives_each_tagger_a_core_and_its_own_figures(started):
    figures = default_tagger.training("python", "atis")
    assert sorted(started[:2]) == [("train", [0]), ("train", [1])]
    assert {who: (each["seconds"], each["model_mb"]) for who, each in figures.items()} == {
        "ours": (40, 0.002),
        "CRFsuite": (80, 0.001),
    }


def test_tagging_takes_turns_and_trains_only_if_it_has_no_models(started):
    default_tagger.tagging("python", "atis")
    assert ("train", [0]) in started
    started.clear()
    default_tagger.tagging("python", "atis", cores=2)
    assert started == [("ours", [0, 1]), ("CRFsuite", [0, 1])] * default_tagger.ROUNDS


def test_the_table_holds_our_time_and_size_to_their_limits():
    ours = {"seconds": 181, "f1": 95.123, "model_mb": 2, "peak_mb": 300}
    theirs = {"seconds": 80, "f1": 93, "model_mb": 11, "peak_mb": 90}
    figures = {
        "train-atis": {"ours": ours, "CRFsuite": theirs},
        "train-atis-cold": {"ours": {"seconds": 170, "peak_mb": 500}},
    }
    source = {"cpu": "Z80", "commit": "abc", "versions": {}}
    results = {name: {"figures": each, **source} for name, each in figures.items()}
    text = report(all_cases("", "", None, False), results)
    assert {
        "ATIS: time 181.0 s 80.0 s ≤ 180 s NO",
        "ATIS: test F1 95.12 93.00",
        "ATIS: model 2.00 MB 11.00 MB ≤ 10 MB yes",
        "ATIS, alone with a cold cache: time 170.0 s ≤ 180 s yes",
        "SNIPS not run",
    } <= {" ".join(line.split()) for line in text.splitlines()}
