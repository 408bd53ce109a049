"""The command against what conlleval.pl 2004-01-26 printed."""

import json
import os
from pathlib import Path

import pytest

from conlleval import read_sentences, reader, score


def recordings(name):
    with Path(__file__).with_name(name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


AGREE, QUIRKS = recordings("agree.jsonl"), recordings("quirks.jsonl")


def of_kind(kind):
    cases = [case for case in AGREE + QUIRKS if case["kind"] == kind]
    assert cases
    return cases


def assert_reproduced(run, cases, *flags):
    for case in cases:
        result = run(case["stdin"], *case["args"], *flags)
        assert (result.status == 0, result.stdout) == (case["ok"], case["stdout"]), case


def test_the_default_prints_the_scripts_bytes_on_schemes_that_the_script_knows(run):
    escaped = [case for case in AGREE if "-l" in case["args"] and "_" in case["stdin"]]
    assert_reproduced(run, [case for case in AGREE if case not in escaped])
    for case in escaped:
        printed = run(case["stdin"], *case["args"]).stdout
        assert printed.replace(r"\_", "_").split() == case["stdout"].split()


def test_perl_mode_prints_the_scripts_bytes_on_everything(run):
    assert_reproduced(run, AGREE + QUIRKS, "--perl")


def test_perl_mode_does_not_depend_on_where_blocks_are_cut(run, monkeypatch):
    monkeypatch.setattr(reader, "BLOCK_CHARACTERS", 1)
    assert_reproduced(run, QUIRKS, "--perl")


def test_perl_mode_warns_whenever_its_counts_differ_from_the_default(run, caplog):
    def counts(result):
        return result.stdout.splitlines()[0]

    differing = 0
    for case in AGREE + QUIRKS:
        caplog.clear()
        perl, default = (run(case["stdin"], *case["args"], *flag) for flag in (["--perl"], []))
        if case in AGREE:
            assert "mis-scores" not in caplog.text, case
        elif perl.status == default.status == 0 and counts(perl) != counts(default):
            differing += 1
            assert "mis-scores" in caplog.text, case
    assert differing


def test_the_library_reports_what_the_script_printed(write):
    for case in of_kind("iob"):
        _, gold, predicted = zip(*read_sentences(write(case["stdin"])), strict=True)
        assert score(gold, predicted).report() == case["stdout"]


@pytest.mark.parametrize(
    ("kind", "written", "plain"), [("crlf", "\r\n", "\n"), ("tab-without-flag", "\t", " ")]
)
def test_files_that_the_script_refuses_score_as_their_plain_form_does(run, kind, written, plain):
    for case in of_kind(kind):
        assert run(case["stdin"]) == run(case["stdin"].replace(written, plain), "--perl")


@pytest.mark.parametrize(("kind", "remedy"), [("unprefixed", " -r "), ("brackets", " --perl ")])
def test_tags_that_the_script_scores_by_accident_are_refused_with_a_remedy(run, kind, remedy):
    for case in of_kind(kind):
        result = run(case["stdin"])
        assert (result.status, result.stdout) == (1, "")
        assert remedy in result.stderr


def test_a_ragged_line_is_named_by_its_number(run):
    for case in of_kind("ragged"):
        number = case["stdin"].split("\n").index("a b c d e f g O O") + 1
        assert f"tags.txt, line {number}: 9 columns" in run(case["stdin"]).stderr


def test_the_shared_tasks_example_gives_its_published_report(run):
    folder = Path(os.environ.get("CWRNN_DATA", ""), "conlleval-example")
    if not folder.is_dir():
        pytest.skip("set CWRNN_DATA to a folder that holds conlleval-example")
    report = run((folder / "output.txt").read_bytes()).stdout
    assert "FB1:  74.35" in report
    assert report == (folder / "result.txt").read_text()
