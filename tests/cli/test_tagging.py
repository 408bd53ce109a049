"""Raw text, dialogues, vectors and evaluation, on small trained models."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytest
from typer.testing import CliRunner

import conlleval
from theano_cwrnn import Settings, Tagger, UserError, load_corpus
from theano_cwrnn.cli.main import app
from theano_cwrnn.corpus import Turn
from theano_cwrnn.corpus.schemes import from_iob2
from theano_cwrnn.training.job import Job
from theano_cwrnn.training.loop import Trainer
from theano_cwrnn.training.runs import open_run
from theano_cwrnn.training.sources import Sources

DEMO = load_corpus("demo")
SMALL = Settings(hidden=16, embedding=16, epochs=3, lr=0.006)


def with_intents(sentences):
    return tuple(replace(s, intent="from" if "from" in s.words else "other") for s in sentences)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    Tagger.train(replace(DEMO, train=with_intents(DEMO.train)), SMALL).save(folder)
    return folder


def cwrnn(*arguments, typed=""):
    return CliRunner().invoke(app, list(map(str, arguments)), typed)


def test_words_that_spans_cut_in_training_are_cut_in_raw_text(tmp_path):
    marked = [
        "account[4471](number) is late",
        "[서울](city)에 가요",
        "ID[52](number)は[東京](city)へ",
    ]
    examples = "".join(f"    - {text}\n" for text in marked * 10)
    (path := tmp_path / "nlu.yml").write_bytes(
        f"nlu:\n- intent: a\n  examples: |\n{examples}".encode()
    )
    Tagger.train(path, SMALL.replace(epochs=10)).save(tmp_path)
    done = cwrnn("tag", tmp_path, typed="account4471 is late\n서울에 가요\nID52は東京へ\n")
    assert [line.partition("\t")[0] for line in done.stdout.splitlines()] == marked


def test_each_line_gets_one_answer_with_offsets_into_it(model):
    lines = ["cafe\u0301  flights from Dublin to Vienna!", "", " \t", "?!", "to vienna " * 20_000]
    done = cwrnn("tag", model, "--json", typed="\ufeff" + "\r\n".join(lines))
    first, *_, long = answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer["text"] for answer in answers] == lines
    assert [len(answer["labels"]) for answer in answers] == [7, 0, 0, 2, 40_000]
    found = [(span["slot"], span["start"], span["end"]) for span in first["spans"]]
    assert found[-2:] == [("from_city", 20, 26), ("to_city", 30, 36)]
    assert first["intent"] == "from"
    assert all(0 < span["confidence"] <= 1 for span in first["spans"] + long["spans"])


def test_bad_bytes_are_named_after_the_lines_before_them_are_answered(model):
    typed = "one\ntwo\ncafé\n".encode("cp1252")
    done = cwrnn("tag", model, typed=typed)
    assert len(done.stdout.splitlines()) == 2
    assert "standard input, line 3" in str(done.exception)
    assert "--encoding" in str(done.exception)
    assert "café" in cwrnn("tag", model, "--encoding", "cp1252", typed=typed).stdout


def test_a_terminal_gets_colours_while_the_input_is_still_open(model):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "theano_cwrnn", "tag", model]
    env = os.environ | {"NO_COLOR": ""}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=theirs, env=env) as process:
        os.close(theirs)
        os.write(process.stdin.fileno(), b"flights to Vienna\n")
        assert b"mVienna\x1b[0m" in os.read(ours, 1000)
    os.close(ours)
    assert process.returncode == 0


def test_a_closed_pipe_is_quiet(model):
    pipeline = 'yes to vienna | "$0" -m theano_cwrnn tag "$1" --conll | head -n 1'
    done = subprocess.run(["sh", "-c", pipeline, sys.executable, model], capture_output=True)
    assert (done.stdout.count(b"\n"), done.stderr) == (1, b"")


def test_lines_are_read_no_further_than_needed(model):
    endless = (f"flight {number}\n" for number in count())
    assert [line.text for line in islice(Tagger.load(model).tag_lines(endless), 2)] == [
        "flight 0",
        "flight 1",
    ]


def test_a_dialogue_remembers_what_the_whole_of_it_would_tell(tmp_path, monkeypatch):
    settings = replace(SMALL, model="dialog-bi-gru", history="question")
    train = tuple(
        replace(s, turn=Turn(str(i // 4), i, DEMO.train[i - 1].words))
        for i, s in enumerate(DEMO.train)
    )
    trainer = Trainer(settings, DEMO.vocabulary, train, DEMO.valid)
    # Untrained weights feel the history too, and spare the compile of a training step.
    weights = trainer.saved.network.initial_weights(np.random.default_rng(0))
    tagger = Tagger(settings, trainer.saved.vocabulary, weights)
    said, prompts = [s.words for s in DEMO.test[:40]], [s.words for s in DEMO.valid[:40]]
    whole = tagger.analyse(said, [Turn("one", *turn) for turn in enumerate(prompts)])
    expected = [
        min(each.confidences[span.start : span.end])
        for each in whole
        for span in conlleval.spans(each.labels)
    ]
    typed = [(" ".join(text), " ".join(prompt)) for text, prompt in zip(said, prompts, strict=True)]

    sizes, analyse = [], tagger.analyse
    monkeypatch.setattr(tagger, "analyse", lambda s, t: sizes.append(len(s)) or analyse(s, t))
    dialogue = tagger.dialogue()
    by_turn = [span.confidence for turn in typed for span in dialogue.tag(*turn).spans]
    assert by_turn == pytest.approx(expected, abs=1e-5)
    assert max(sizes) <= 1 + 2 * len(tagger.vocabulary.history.classes.phrases) < len(said)
    alone = [span.confidence for text, _ in typed for span in tagger.tag(text).spans]
    assert alone != pytest.approx(expected, abs=1e-5)

    tagger.save(tmp_path)
    lines = "".join(f"{prompt}\t{text}\n" for text, prompt in typed)
    printed = cwrnn("tag", tmp_path, "--json", "--dialogues", typed=f"{lines}\n{lines}").stdout
    spans = [span for line in printed.splitlines() for span in json.loads(line)["spans"]]
    assert [span["confidence"] for span in spans] == pytest.approx(expected * 2, abs=1e-5)


def test_evaluate_agrees_with_conlleval_on_awkward_words_in_another_scheme(model, tmp_path):
    rows = [
        {
            "tokens": ["a b", "-X-", *s.words],
            "labels": ["U-new", "O", *from_iob2(s.labels, "BILOU")],
        }
        | {"intent": s.intent}
        for s in with_intents(DEMO.test)
    ]
    gold, saved, page = (tmp_path / name for name in ("gold.jsonl", "saved.txt", "page.html"))
    gold.write_text("\n".join(map(json.dumps, rows)))
    command = ["evaluate", model, gold, "--json", "--predictions", saved, "--html", page]
    score = json.loads(cwrnn(*command).stdout)
    _, *labels = zip(*conlleval.read_sentences(saved), strict=True)
    assert conlleval.score(*labels).as_dict().items() <= score.items()
    assert score["types"]["new"]["gold"] == len(rows) == page.read_text().count("<article")
    in_iob2 = [("B-new", "O", *s.labels) for s in DEMO.test]
    plain = conlleval.score(in_iob2, Tagger.load(model).predict([row["tokens"] for row in rows]))
    assert score["types"] == plain.as_dict()["types"]
    assert score["correct"] > 0 == score["sentence_accuracy"] < score["intent_accuracy"]
    assert Tagger.load(model).score(gold).as_dict().items() <= score.items()
    assert "exists" in str(cwrnn(*command).exception)


def test_training_starts_from_the_vectors_and_resumes_only_with_the_same(tmp_path):
    path, brief = tmp_path / "vectors.txt", replace(SMALL, epochs=3)
    path.write_text("Dublin 0.6 0 -0.8\nunused 1 1 1\n")
    job = Job(DEMO, brief, Sources(vectors=path))
    (row,) = job.progress.weights["E"][job.trainer.saved.vocabulary.word_ids(["dublin"])]
    assert row / np.linalg.norm(row) == pytest.approx([0.6, 0, -0.8], abs=1e-4)

    def start(**options):
        with open_run(tmp_path / "run", Job(DEMO, brief, Sources(vectors=path)), **options) as run:
            next(run.epochs())

    start()
    start(resume=True)
    path.write_text("dublin 1 0 0\n")
    with pytest.raises(UserError, match="other vectors"):
        start(resume=True)
    command = ["train", "demo", "--vectors", path, "--epochs", 1, "--out", tmp_path / "new"]
    assert "Leave out --embedding" in str(cwrnn(*command, "--embedding", 9).exception)
    assert "The vectors cover 1 of" in cwrnn(*command).output


def test_train_and_evaluate_remark_on_a_users_labels(tmp_path):
    train, valid, run = tmp_path / "a.conll", tmp_path / "b.conll", tmp_path / "run"
    train.write_text("new B-city\nyork I-City\n\n" + "to O\nrome B-city\n\n" * 3)
    valid.write_text("monday B-day\nfriday B-day\n")
    options = ["--valid", valid, "--hidden", 16, "--embedding", 16, "--epochs", 1]
    said = cwrnn("train", train, "--out", run, *options).stderr
    assert "differ only in case" in said
    assert "day (2 spans in validation)" in said
    said = cwrnn("evaluate", run, valid).stderr
    assert "day (2 spans in" in said
    assert "Tagging 1 sentence." in said
    said = cwrnn("train", train, "--out", tmp_path / "refit", "--refit", *options).stderr
    assert "5 sentences, 1 of them also to validate" in said
    assert "never seen" not in said


def test_pairs_in_memory_train_and_score_as_their_file_does(tmp_path):
    pairs = [(list(s.words), list(s.labels)) for s in DEMO.train[:40]]
    path = tmp_path / "a.jsonl"
    path.write_text("\n".join(json.dumps({"tokens": w, "labels": y}) for w, y in pairs))
    ours, theirs = (Tagger.train(data, replace(SMALL, epochs=1)) for data in (pairs, path))
    np.testing.assert_equal(ours.weights, theirs.weights)
    assert ours.score(pairs) == ours.score(DEMO.train[:40]) == theirs.score(path)
    with pytest.raises(UserError, match="list of words"):
        ours.predict([["at", 5]])
    with pytest.raises(UserError, match="is a file"):
        ours.save(path)


@pytest.mark.parametrize("pair", ["ab", ("a", "O"), ([5], ["O"]), (["a"], []), (["a"], ["city"])])
def test_a_bad_pair_in_memory_is_named(pair):
    with pytest.raises(UserError, match="index 1"):
        Tagger.train([(["a"], ["O"]), pair])


def test_the_api_refuses_what_is_over_the_limits(model):
    tagger, long = Tagger.load(model), "to " * 200_000
    for call in tagger.tag, tagger.dialogue().tag:
        with pytest.raises(UserError, match="over the limit"):
            call(long)
    with pytest.raises(UserError, match="Line 2 is over the limit"):
        list(tagger.tag_lines(["to vienna", long]))
    with pytest.raises(UserError, match="600,000 words"):
        tagger.predict([list(long)])
    with pytest.raises(UserError, match="wrong column"):
        Tagger.train([(["to"], [f"B-{number}"]) for number in range(3000)])
