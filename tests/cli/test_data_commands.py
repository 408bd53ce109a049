import csv
import json
from types import SimpleNamespace

import pytest
import yaml
from typer.testing import CliRunner

from theano_cwrnn.cli.main import app
from theano_cwrnn.corpus import Sentence, load_corpus, load_test_sentences
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.evaluation import Evaluation
from theano_cwrnn.inference.tagged import Prediction

AWKWARD = ["#", "=1+1", "'=1", "-", "@me", " ", "a b", '"', ",", "NA", "O", "北", "<script>"]
RECORDS = [
    {"tokens": AWKWARD, "labels": ["B-a/b.c-d", *["O"] * 12], "intent": "=plan B"},
    {"tokens": ["Rome"], "labels": ["B-x y"], "dialogue": "d", "turn": 3, "prompt": ["to", "?"]},
    {"tokens": ["yes"], "labels": ["B"], "dialogue": "d", "turn": 5},
]


@pytest.fixture
def cwrnn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False).stdout


def save(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


@pytest.mark.parametrize("with_classes", [False, True])
@pytest.mark.parametrize("suffix", ["jsonl", "json", "conll", "csv", "tsv"])
def test_everything_survives_a_round_trip(suffix, with_classes, cwrnn, tmp_path):
    classes = [{"classes": ["C", *[None] * (len(r["tokens"]) - 1)]} for r in RECORDS]
    records = [r | c for r, c in zip(RECORDS, classes, strict=True)] if with_classes else RECORDS
    save(tmp_path / "in.jsonl", records)
    cwrnn(f"convert in.jsonl out.{suffix}")
    cwrnn(f"convert out.{suffix} back.jsonl")
    assert list(map(json.loads, (tmp_path / "back.jsonl").read_bytes().splitlines())) == records


def test_no_cell_of_a_spreadsheet_is_a_formula(cwrnn, tmp_path):
    save(tmp_path / "in.jsonl", RECORDS)
    cwrnn("convert in.jsonl out.csv")
    rows = csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    cells = {cell for row in rows for cell in row}
    assert "'=1+1" in cells
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize("suffix", ["jsonl", "conll", "csv"])
def test_splits_stay_apart_in_one_file(suffix, cwrnn):
    cwrnn(f"convert demo all.{suffix}")
    assert load_corpus(f"all.{suffix}").fingerprint == load_corpus("demo").fingerprint
    cwrnn(f"convert all.{suffix} valid.conll --split valid")
    assert load_test_sentences("valid.conll") == load_corpus("demo").valid


def test_convert_changes_the_scheme_and_replaces_a_file_only_if_asked(cwrnn, tmp_path):
    (tmp_path / "in.txt").write_bytes("é B-x\nb I-x\n".encode("cp1252"))
    (out := tmp_path / "out.conll").write_text("mine")
    command = "convert in.txt out.conll --scheme bilou --encoding cp1252"
    with pytest.raises(UserError, match="--force"):
        cwrnn(command)
    assert out.read_text() == "mine"
    cwrnn(f"{command} --force")
    assert out.read_text("utf-8") == "é\tB-x\nb\tL-x\n\n"


@pytest.mark.parametrize("word", ["a\tb", "a\nb", "-DOCSTART-"])
def test_what_a_format_cannot_hold_is_refused(word, cwrnn, tmp_path):
    save(tmp_path / "in.jsonl", [{"tokens": ["a", word], "labels": ["O", "O"]}])
    with pytest.raises(UserError, match=r"Nothing was written.*\.jsonl"):
        cwrnn("convert in.jsonl out.conll")
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]


def test_inspect_counts_and_points_at_problems(cwrnn, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/train.txt").write_text("a B-x\nb I-x\n\nc B-X\n\nc I-x\n")
    (tmp_path / "data/test.txt").write_text("# intent = \x1b[2J[red]\nc B-y\n")
    facts = json.loads(cwrnn("inspect data --json"))
    assert [facts[name] for name in ("sentences", "tokens", "spans")] == [4, 5, 4]
    assert (facts["format"], facts["scheme"]) == ("conll", "IOB2")
    assert facts["slots"] == {"x": 2, "X": 1, "y": 1}
    shown = cwrnn("inspect data")
    for problem in ("break IOB2", "train.txt, line 6", "case: x, X", "missed: y", "also in train"):
        assert problem in shown
    assert r"\x1b[2J[red]" in shown


def test_inspect_says_when_there_are_no_chunks(cwrnn, tmp_path):
    (tmp_path / "in.txt").write_text("hi O\n")
    assert "No word is in a slot" in cwrnn("inspect in.txt")


def test_records_that_prodigy_declined_are_passed_over_and_counted(cwrnn, tmp_path):
    answers = ("reject", "accept", "ignore")
    save(tmp_path / "in.jsonl", [{"tokens": [a], "labels": ["B-x"], "answer": a} for a in answers])
    done = CliRunner().invoke(app, ["convert", "in.jsonl", "out.conll"])
    assert "passed over 2 records" in done.stderr
    assert (tmp_path / "out.conll").read_text() == "accept\tB-x\n\n"


def test_the_advice_on_encodings_leads_to_words_that_can_be_checked(cwrnn, tmp_path):
    (tmp_path / "in.txt").write_bytes("丂 B-x\n京\x1b I-x\n".encode("gbk"))
    with pytest.raises(UserError, match=r"not CP1252 .* --encoding gb18030"):
        cwrnn("inspect in.txt --encoding cp1252")
    assert r"First sentence: 丂 京\x1b" in cwrnn("inspect in.txt --encoding gb18030")


def test_text_in_place_of_a_file_to_tag_is_told_to_be_piped(cwrnn):
    with pytest.raises(UserError, match="pipe it in"):
        cwrnn("tag run boston")


@pytest.mark.parametrize("suffix", ["jsonl", "conll", "csv"])
def test_a_corpus_with_only_intents_is_inspected_and_converted(suffix, cwrnn, tmp_path):
    (tmp_path / "in.csv").write_text("text,intent\ncancel it,cancel\n")
    assert "No problems found." in cwrnn("inspect in.csv")
    cwrnn(f"convert in.csv out.{suffix}")
    assert load_test_sentences(f"out.{suffix}") == (
        Sentence(("cancel", "it"), ("O", "O"), intent="cancel"),
    )


def test_a_long_text_converts_to_columns_whole_and_can_then_be_divided(cwrnn, tmp_path):
    save(tmp_path / "in.jsonl", [{"text": "We left. " * 9, "spans": []}])
    cwrnn("convert in.jsonl out.conll")
    assert json.loads(cwrnn("inspect out.conll --split-after . --json"))["sentences"] == 9


def test_several_files_of_any_formats_are_one_corpus(cwrnn, tmp_path):
    (tmp_path / "a.conll").write_text("a B-x\n")
    save(tmp_path / "b.jsonl", [{"text": "b", "spans": []}])
    assert json.loads(cwrnn("inspect a.conll b.jsonl --json"))["format"] == "conll, jsonl"
    cwrnn("convert a.conll b.jsonl out.conll")
    assert (tmp_path / "out.conll").read_text() == "a\tB-x\n\nb\tO\n\n"
    with pytest.raises(UserError, match="Give demo alone"):
        cwrnn("inspect demo a.conll")


@pytest.mark.parametrize("good", ["", "a B-x\n"])
def test_inspect_lists_every_bad_record_and_fails(good, cwrnn, tmp_path):
    (tmp_path / "in.txt").write_text("w B-\n\n" * 30 + good)
    done = CliRunner().invoke(app, ["inspect", "in.txt"])
    assert all(f"- in.txt, line {line}: 'B-' is not" in done.stdout for line in range(1, 60, 2))
    assert "30" in str(done.exception)
    done = CliRunner().invoke(app, ["inspect", "in.txt", "--json"])
    assert len(json.loads(done.stdout)["bad_records"]) == 30


def test_bad_records_are_refused_with_their_count_unless_skipped(cwrnn, tmp_path):
    (tmp_path / "in.txt").write_text("w B-\n\n" * 2 + "a B-x\n")
    with pytest.raises(UserError, match=r"2 bad records in all\. --bad-records skip"):
        cwrnn("train in.txt --out run")
    assert not (tmp_path / "run").exists()
    done = CliRunner().invoke(app, ["convert", "in.txt", "out.conll", "--bad-records", "skip"])
    assert "Passed over 2 bad records." in done.stderr
    assert (tmp_path / "out.conll").read_text() == "a\tB-x\n\n"


def test_rasa_gets_its_examples_by_intent_and_marked_as_it_marks_them(cwrnn, tmp_path):
    records = [
        {"tokens": ["to", "St.", "Ives"], "labels": ["O", "B-city", "E-city"], "intent": "no"},
        {"tokens": ["去", "北", "京", "🙂"], "labels": ["O", "B-a:b", "I-a:b", "O"]},
        {"annot_utt": "account[number : 4471] # late", "intent": "no"},
    ]
    save(tmp_path / "in.jsonl", records)
    assert (
        "1 sentence had no intent"
        in CliRunner().invoke(app, ["convert", "in.jsonl", "a.yml"]).stderr
    )
    assert yaml.safe_load((tmp_path / "a.yml").read_bytes()) == {
        "version": "3.1",
        "nlu": [
            {"intent": "no", "examples": "- to [St. Ives](city)\n- account[4471](number) # late\n"},
            {"intent": "inform", "examples": '- 去[北京]{"entity": "a:b"} 🙂\n'},
        ],
    }


def test_rasa_is_not_given_splits_as_one_or_words_that_it_would_take_for_marks(cwrnn, tmp_path):
    with pytest.raises(UserError, match="--split"):
        cwrnn("convert demo out.yml")
    save(tmp_path / "in.jsonl", [{"tokens": ["[a](b)"], "labels": ["O"]}])
    with pytest.raises(UserError, match="Nothing was written"):
        cwrnn("convert in.jsonl out.yml")


@pytest.mark.parametrize("suffix", ["jsonl", "yml", "conll"])
def test_which_words_were_split_is_kept_or_its_loss_is_named(suffix, cwrnn, tmp_path):
    save(tmp_path / "in.jsonl", [{"annot_utt": "[city : 서울]에"}])
    said = CliRunner().invoke(app, ["convert", "in.jsonl", f"out.{suffix}"]).stderr
    is_kept = load_test_sentences(f"out.{suffix}")[0].glued == (1,)
    assert is_kept == (suffix != "conll") == ("will not split" not in said)


def test_words_that_rasas_text_will_not_give_back_are_named(cwrnn, tmp_path):
    save(tmp_path / "in.jsonl", [{"tokens": ["東京", "に"], "labels": ["B-city", "O"]}])
    said = CliRunner().invoke(app, ["convert", "in.jsonl", "out.yml"]).stderr
    assert "1 sentence will be split otherwise" in " ".join(said.split())


def test_a_file_whose_records_name_their_splits_is_not_called_test_data(cwrnn, tmp_path):
    save(tmp_path / "a.jsonl", RECORDS[:1])
    save(tmp_path / "test.jsonl", [RECORDS[0] | {"split": name} for name in ("train", "test")])
    problems = json.loads(cwrnn("inspect a.jsonl test.jsonl --json"))["problems"]
    assert problems[0] == "The records of test.jsonl name their splits, which were followed."


def test_a_file_is_not_read_again_with_its_folder(cwrnn, tmp_path):
    save(tmp_path / "a.jsonl", RECORDS)
    with pytest.raises(UserError, match=r"a\.jsonl is inside"):
        cwrnn("inspect . a.jsonl")


def test_evaluate_splits_words_if_training_did(cwrnn, tmp_path, monkeypatch):
    seen = []

    def evaluate(sentences):
        seen.extend(sentence.words for sentence in sentences)
        return Evaluation(sentences, [Prediction(s.labels, [1, 1]) for s in sentences], "IOB2")

    vocabulary = SimpleNamespace(cuts=(" 에",), labels=["O", "B-city"])
    tagger = SimpleNamespace(vocabulary=vocabulary, evaluate=evaluate, tag_lines=iter)
    monkeypatch.setattr("theano_cwrnn.tagger.Tagger.load", lambda _: tagger)
    save(tmp_path / "in.jsonl", [{"text": "서울에", "spans": [[0, 2, "city"]]}])
    cwrnn("evaluate run in.jsonl")
    assert seen == [("서울", "에")]
    vocabulary.cuts = ()
    with pytest.raises(UserError, match="cuts the word"):
        cwrnn("evaluate run in.jsonl")
