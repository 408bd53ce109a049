"""Pretrained vectors, lists, confidence and cross-validation, on small trained models."""

import json
import pickle
import random
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from piece_models import FRUIT, TOWNS, piece_vectors, write_model
from piece_models import PIECES as WORDS
from typer.testing import CliRunner

from theano_cwrnn import Settings, Tagger, UserError, load_corpus
from theano_cwrnn.cli.main import app
from theano_cwrnn.corpus import Sentence, Turn
from theano_cwrnn.inference.calibration import SPAN_PRIORS
from theano_cwrnn.inference.thresholds import Confidences, calibration_error
from theano_cwrnn.lab.folds import into_folds

DEMO = load_corpus("demo")
SMALL = Settings(hidden=16, embedding=16, epochs=3, lr=0.006)
OPTIONS = ["--hidden", 16, "--embedding", 16, "--epochs", 3]
# Nothing but the word itself tells these two slots apart.
KINDS = {"fruit": FRUIT, "town": TOWNS}
SEEN = [
    Sentence(("i", "like", word), ("O", "O", f"B-{slot}"))
    for slot, words in KINDS.items()
    for word in words[:4]
] * 10
UNSEEN = {word: slot for slot, words in KINDS.items() for word in words[4:]}
NLU = """\
nlu:
- intent: go
  examples: |
    - fly to [NYC](city:New York)
    - fly to [Rome](city)
    - a ticket to [Faro](city)
    - a ticket to [Oslo](city)
- intent: <b>
  examples: |
    - hello
    - hello there
    - good morning
    - good evening
"""


def cwrnn(*arguments, typed=""):
    return CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)


def slots_of_unseen(tagger):
    return {word: tagger.tag(f"i like {word}").labels[-1][2:] for word in UNSEEN}


@pytest.fixture(scope="module")
def assistant(tmp_path_factory):
    folder = tmp_path_factory.mktemp("assistant")
    (folder / "nlu.yml").write_text(NLU)
    cwrnn("train", folder / "nlu.yml", "--out", folder / "run", "--hidden", 16, "--epochs", 12)
    return folder


def test_words_alone_cannot_tell_the_unseen_ones_apart():
    assert slots_of_unseen(Tagger.train(SEEN, SMALL)) != UNSEEN


def test_a_pretrained_model_can_and_needs_its_folder_no_more(tmp_path):
    Tagger.train(SEEN, SMALL, pretrained=write_model(tmp_path / "model")).save(tmp_path / "run")
    shutil.rmtree(tmp_path / "model")
    assert slots_of_unseen(pickle.loads(pickle.dumps(Tagger.load(tmp_path / "run")))) == UNSEEN


def test_so_can_a_file_of_vectors(tmp_path):
    rows = zip(WORDS, piece_vectors(), strict=True)
    (path := tmp_path / "v.vec").write_text("\n".join(" ".join([w, *map(str, v)]) for w, v in rows))
    assert slots_of_unseen(Tagger.train(SEEN, SMALL, vectors=path)) == UNSEEN


def test_so_can_lists_of_100000_values(tmp_path):
    rng = random.Random(0)
    for slot, words in KINDS.items():
        others = ("".join(rng.choices("abcdefghijklm", k=7)) for _ in range(50_000))
        (tmp_path / f"{slot}.txt").write_text("\n".join([*others, *words]))
    Tagger.train(SEEN, SMALL, values=sorted(tmp_path.glob("*.txt"))).save(tmp_path / "run")
    assert slots_of_unseen(Tagger.load(tmp_path / "run")) == UNSEEN


def test_a_listed_value_may_be_longer_than_any_example(tmp_path):
    (path := tmp_path / "town.txt").write_text("New York\nSan Jose\nRio de Janeiro\n")
    line = Tagger.train(SEEN, SMALL, values=path).tag("i like rio de janeiro")
    assert line.labels[2:] == ["B-town", "I-town", "I-town"]


def test_calibration_finds_that_a_third_of_the_held_out_labels_disagree():
    def spoilt(sentences):
        return tuple(
            s if i % 3 else replace(s, labels=("O",) * len(s.words))
            for i, s in enumerate(sentences)
        )

    tagger = Tagger.train(replace(DEMO, valid=spoilt(DEMO.valid)), SMALL)
    raw = Tagger(tagger.settings, tagger.vocabulary, tagger.weights)
    ours, own = (Confidences.of(each.evaluate(spoilt(DEMO.test))).spans for each in (tagger, raw))
    assert calibration_error(ours) < 0.1 < 0.2 < calibration_error(own)


def test_a_refit_has_nothing_held_out_and_keeps_the_priors():
    calibration = Tagger.train(DEMO, SMALL.replace(refit=True, epochs=1)).calibration
    assert list(calibration.span_weights) == [prior.mean for prior in SPAN_PRIORS.values()]


def test_templates_give_no_confidence_in_other_phrasings():
    tagger = Tagger.train(DEMO, SMALL)
    assert Confidences.of(tagger.evaluate(DEMO)).at(0.5).span_coverage > 90
    strange = ["my aunt went from rags to riches", "zxq to blorp", "from to from to", "asdf"]
    assert not any(line.spans for line in tagger.tag_lines(strange, threshold=0.5))
    assert any(line.spans for line in tagger.tag_lines(strange))


def test_a_model_from_before_calibration_keeps_its_numbers():
    tagger, words = Tagger.load(Path(__file__).parents[1] / "training/format-2"), ["to", "boston"]
    (span,), (own,) = tagger.tag("to boston").spans, tagger.analyse([words])
    assert (span.confidence, span.value) == (own.confidences[1], "boston")


def test_tag_gives_values_and_declines_below_a_threshold(assistant):
    done = cwrnn("tag", assistant / "run", "--json", "--threshold", 0.5, typed="fly to nyc\nzxq\n")
    known, nonsense = map(json.loads, done.stdout.splitlines())
    assert (known["intent"], known["spans"][0]["value"]) == ("go", "New York")
    assert (nonsense["intent"], nonsense["spans"], nonsense["labels"]) == (None, [], ["O"])
    with pytest.raises(UserError, match="from 0 to 1"):
        Tagger.load(assistant / "run").tag("hello", threshold=80)


def test_evaluate_scores_each_intent_and_each_threshold(assistant, tmp_path):
    (strays := tmp_path / "strays.txt").write_text("zxq blorp\n\nhello\n")
    command = ["evaluate", assistant / "run", assistant / "nlu.yml", "--out-of-scope", strays]
    found = json.loads(cwrnn(*command, "--json").stdout)
    assert {name: own["correct"] for name, own in found["intents"].items()} == {"<b>": 4, "go": 4}
    assert [at["out_of_scope_recall"] for at in found["thresholds"][:2]] == [0, 50]
    printed = cwrnn(*command, "--html", tmp_path / "page.html").stdout
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "Out-of-scope recall" in printed and "Out-of-scope recall" in page
    assert "<td>&lt;b&gt;<td" in page


def test_evaluate_scores_again_with_noise(assistant, tmp_path):
    command = [
        "evaluate",
        assistant / "run",
        assistant / "nlu.yml",
        "--noise",
        "slips:0,recognition:1",
    ]
    found = json.loads(cwrnn(*command, "--json", "--html", tmp_path / "page.html").stdout)
    none, much = found["noise"]
    assert none == {"kind": "slips", "rate": 0, "f1": found["f1"], "intent_accuracy": 100}
    assert much["f1"] < found["f1"]
    for shown in (cwrnn(*command).stdout, (tmp_path / "page.html").read_text("utf-8")):
        assert f"{much['f1'] - found['f1']:+.2f}" in shown


def test_compare_tests_intents_and_lists_what_changed(assistant, tmp_path):
    (tmp_path / "nlu.yml").write_text(NLU.replace("intent: go", "intent: travel"))
    cwrnn("train", tmp_path / "nlu.yml", "--out", tmp_path / "b", "--hidden", 16, "--epochs", 12)
    command = ["compare", assistant / "run", tmp_path / "b", "--data", assistant / "nlu.yml"]
    found = json.loads(cwrnn(*command, "--json").stdout)
    assert (found["intents"]["a"]["accuracy"], found["intents"]["b"]["accuracy"]) == (100, 50)
    assert [(each["sentence"], each["right"]) for each in found["changes"]] == [
        (number, "a") for number in (1, 2, 3, 4)
    ]
    assert "B     fly to [NYC](city) -> travel" in cwrnn(*command).stdout


def test_folds_share_no_sentence_or_dialogue_and_spread_the_intents():
    lone = [Sentence((f"w{i // 2}",), ("O",), intent="ab"[i < 6]) for i in range(18)]
    folds = into_folds(tuple(lone), 3)
    assert sorted(s.words for fold in folds for s in fold) == sorted(s.words for s in lone)
    assert [len({s.words for s in fold}) for fold in folds] == [3, 3, 3]
    assert all({s.intent for s in fold} == {"a", "b"} for fold in folds)
    turns = tuple(replace(s, turn=Turn(str(i % 3), i)) for i, s in enumerate(lone))
    assert [len({s.turn.dialogue for s in fold}) for fold in into_folds(turns, 3)] == [1, 1, 1]
    with pytest.raises(UserError, match="3 dialogues, which is too few for 4"):
        into_folds(turns, 4)


def test_crossvalidate_scores_every_sentence_once():
    found = json.loads(cwrnn("crossvalidate", "demo", "--folds", 2, "--json", *OPTIONS).stdout)
    assert sum(found["sentences"]) == len(DEMO.train) + len(DEMO.valid)
    first, second = found["f1"]["folds"]
    assert min(first, second) > 80
    assert found["f1"]["sd"] == pytest.approx(abs(first - second) / 2**0.5)


def test_the_experiment_draws_its_curves_and_resumes(tmp_path):
    pytest.importorskip("pycrfsuite")
    command = ["reproduce", "few-examples", "--data", "demo", "--seeds", 1, "--epochs", 1]
    command += ["--jobs", 1, "--pretrained", write_model(tmp_path / "m"), "--out", tmp_path / "out"]
    assert "Training 7 models" in cwrnn(*command).output
    assert "Training" not in cwrnn(*command).output
    measures = json.loads((tmp_path / "out/table.json").read_text("utf-8"))["measures"]
    assert min(own["f1"] for own in measures) > 70
    assert (tmp_path / "out/learning_curves.png").stat().st_size > 10_000
