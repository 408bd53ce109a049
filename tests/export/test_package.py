"""An exported package, run as its users run it."""

import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from piece_models import FRUIT, TOWNS, write_model
from typer.testing import CliRunner

from theano_cwrnn import Settings, Tagger, UserError, load_corpus
from theano_cwrnn.cli.main import app
from theano_cwrnn.corpus import Sentence
from theano_cwrnn.export.exporting import export

DEMO = load_corpus("demo")
SMALL = Settings(hidden=16, embedding=16, epochs=3, lr=0.006)
LINES = "Flights to, uh, New York\n\nfares from Zürich to 東京 \x1b\n"


def with_intents(split):
    return tuple(replace(s, intent="fare" if "fares" in s.words else "other") for s in split)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    corpus = replace(DEMO, train=with_intents(DEMO.train), valid=with_intents(DEMO.valid))
    Tagger.train(corpus, SMALL).save(folder / "run")
    command = ["export", f"{folder}/run", "--out", f"{folder}/out", "--name", "trips"]
    done = CliRunner().invoke(app, [*command, "--check", "demo"], catch_exceptions=False)
    assert "On 450 lines" in done.stdout
    return folder


def python(folder, *arguments, typed=""):
    command = [sys.executable, "-B", *arguments]
    return subprocess.run(command, cwd=folder, input=typed, capture_output=True, encoding="utf-8")


def rounded(text):
    return [
        json.loads(line, parse_float=lambda n: round(float(n), 3)) for line in text.splitlines()
    ]


def test_the_command_prints_what_cwrnn_tag_prints(exported):
    options = ["--threshold", "0.2"]
    ours = CliRunner().invoke(app, ["tag", f"{exported}/run", "--json", *options], input=LINES)
    theirs = rounded(python(exported / "out", "-m", "trips", *options, typed=LINES).stdout)
    assert theirs == rounded(ours.stdout)
    assert (theirs[0]["spans"][0]["value"], theirs[2]["intent"]) == ("New York", "fare")


def test_bad_input_gets_a_message_and_no_traceback(exported):
    for arguments, message in {"gone.txt": "gone.txt: No such", "--threshold=7": "0 to 1"}.items():
        done = python(exported / "out", "-m", "trips", arguments, typed="to Rome\n")
        assert done.returncode == 1 and done.stderr.startswith("Error") and message in done.stderr


def test_it_imports_no_other_library_and_is_safe_in_threads_and_forks(exported):
    program = """if True:
        import sys, multiprocessing, numpy, onnxruntime, regex
        from concurrent.futures import ThreadPoolExecutor
        before = set(sys.modules)
        import trips
        lines = [f"flights to city{i} from Zürich" for i in range(200)]
        alone = list(map(trips.tag, lines))
        added = {name.partition(".")[0] for name in set(sys.modules) - before}
        assert added - sys.stdlib_module_names - {"numpy"} == {"trips"}, added
        assert list(ThreadPoolExecutor(4).map(trips.tag, lines)) == alone
        assert multiprocessing.get_context("fork").Pool(2).map(trips.tag, lines) == alone
        assert trips.dialogue().tag(lines[0]) == alone[0] == next(trips.tag_lines(lines))
    """
    done = python(exported / "out", "-c", program)
    assert done.returncode == 0, done.stderr


def test_the_examples_are_what_the_network_gives(exported):
    import onnxruntime

    session = onnxruntime.InferenceSession(exported / "out/trips/model.onnx")
    examples = json.loads((exported / "out/trips/examples.json").read_bytes())
    assert len(examples) == 10
    for example in examples:
        found = session.run(list(example["outputs"]), example["inputs"])
        assert all(map(np.allclose, found, example["outputs"].values()))


def test_a_package_that_disagrees_is_not_kept(exported, tmp_path, monkeypatch):
    from theano_cwrnn.export import graph

    tagger = Tagger.load(exported / "run")
    other = Tagger(
        tagger.settings, tagger.vocabulary, tagger.weights | {"bo": 1.1 * tagger.weights["bo"]}
    )
    network = graph.onnx_of(other)
    monkeypatch.setattr(graph, "onnx_of", lambda _: network)
    with pytest.raises(UserError, match="does not answer as the model does"):
        export(tagger, tmp_path, "trips", "1")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "out", "message"),
    [
        ("my-tagger", "new", "cannot be imported"),
        ("json", "new", "Another"),
        ("a", "run", "not empty"),
    ],
)
def test_a_bad_name_or_a_used_folder_is_refused(exported, name, out, message):
    with pytest.raises(UserError, match=message):
        export(Tagger.load(exported / "run"), exported / out, name, "1")


def test_a_pretrained_model_tags_words_that_training_never_saw(tmp_path):
    pytest.importorskip("tokenizers")
    kinds = {"fruit": FRUIT, "town": TOWNS}
    seen = [Sentence(("a", w), ("O", f"B-{slot}")) for slot in kinds for w in kinds[slot][:4]]
    write_model(tmp_path / "model")
    tagger = Tagger.train(seen * 10, SMALL, pretrained=tmp_path / "model")
    lines = [f"a {words[-1]}" for words in kinds.values()]
    export(tagger, tmp_path / "out", "kinds", "1", lines)
    printed = python(tmp_path / "out", "-m", "kinds", typed="\n".join(lines)).stdout
    assert [answer["labels"][1] for answer in rounded(printed)] == ["B-fruit", "B-town"]
    assert "tokenizers" in (tmp_path / "out/pyproject.toml").read_text()
