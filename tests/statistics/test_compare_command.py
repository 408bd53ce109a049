import json

import pytest
from typer.testing import CliRunner

from theano_cwrnn.cli.main import app
from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.evaluation import Evaluation
from theano_cwrnn.inference.tagged import Prediction


def predictions(path, wrong, sentences=40):
    """One chunk a sentence, mislabelled in the first few."""
    path.parent.mkdir(exist_ok=True)
    guesses = ["B-day" if i < wrong else "B-city" for i in range(sentences)]
    path.write_text("".join(f"to O O\nboston B-city {guess}\n\n" for guess in guesses))
    return path


def compare(*arguments):
    return CliRunner().invoke(app, ["compare", *map(str, arguments)], catch_exceptions=False).stdout


def test_two_files_are_compared_with_a_warning_about_seeds(tmp_path):
    output = compare(predictions(tmp_path / "a", 20), predictions(tmp_path / "b", 4))
    assert "-40.00" in output
    assert "B is better" in output
    assert "seeds are not counted" in output


def test_folders_count_seeds_and_so_see_through_a_lucky_one(tmp_path):
    for side, errors in {"a": [0, 20, 10], "b": [20, 2, 14]}.items():
        for seed, wrong in enumerate(errors):
            predictions(tmp_path / side / f"{seed}.txt", wrong)
    assert json.loads(compare(tmp_path / "a/0.txt", tmp_path / "b/0.txt", "--json"))["significant"]
    result = json.loads(compare(tmp_path / "a", tmp_path / "b", "--json"))
    assert result["a"]["runs"] == [100, 50, 75]
    assert result["difference"] == pytest.approx(5)
    assert result["seeds_counted"]
    assert not result["significant"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("boston B-city B-city", "denver B-city B-city", r"b, line 8 .*denver.*a, line 8 .*boston"),
        ("B-city B-city", "B-day B-city", r"b, line 8 .*B-day.*a, line 8 .*B-city"),
        ("\n\n", "\n", r"b, line 3 goes on .*a, line 4 starts a sentence"),
        ("to O O\nboston B-city B-city\n", "", r"b, line 117 is the last word.*a, line 118 starts"),
    ],
)
def test_files_of_other_sentences_are_refused_at_the_line(tmp_path, old, new, message):
    a = predictions(tmp_path / "a", 2)
    (tmp_path / "b").write_text(a.read_text().replace(old, new, 1))
    with pytest.raises(UserError, match=message):
        compare(a, tmp_path / "b")


def test_a_missing_or_empty_side_is_named(tmp_path):
    a = predictions(tmp_path / "a", 2)
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    for name, message in {"x": "There is no", "folder": "is empty", "file": "fewer than"}.items():
        with pytest.raises(UserError, match=message):
            compare(a, tmp_path / name)


def test_a_run_tags_the_corpus_that_its_config_names(tmp_path, monkeypatch):
    class Silent:
        def evaluate(self, sentences):
            nothing = [Prediction(["O"] * len(s.words), []) for s in sentences]
            return Evaluation(sentences, nothing, "IOB2")

    monkeypatch.setattr("theano_cwrnn.tagger.Tagger.load", lambda _: Silent())
    demo, perfect, config = load_corpus("demo"), tmp_path / "a", tmp_path / "config.json"
    perfect.write_text("".join("".join(f"{t} {t}\n" for t in s.labels) + "\n" for s in demo.test))
    config.write_text(json.dumps({"corpus": "demo"}))
    assert json.loads(compare(perfect, tmp_path, "--json"))["difference"] == 100
    config.write_text(json.dumps({"corpus": None}))
    with pytest.raises(UserError, match="--data"):
        compare(perfect, tmp_path)
    assert json.loads(compare(perfect, tmp_path, "--json", "--data", "demo"))["sentences"] == 150
