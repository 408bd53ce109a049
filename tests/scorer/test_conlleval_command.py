"""The command on files as people save them."""

import json
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path
from unittest.mock import Mock

import pytest

from conlleval import cli, read_sentences, reader, tags
from conlleval.cli import main

CLEAN = """\
to O O
New B-city B-city
York I-city I-city

Zürich B-city B-day
on O O
Monday B-day B-day
"""
REPORT = """\
processed 6 tokens with 3 phrases; found: 3 phrases; correct: 2.
accuracy:  83.33%; precision:  66.67%; recall:  66.67%; FB1:  66.67
             city: precision: 100.00%; recall:  50.00%; FB1:  66.67  1
              day: precision:  50.00%; recall: 100.00%; FB1:  66.67  2
"""
COMMAS, TABS = CLEAN.replace(" ", ","), CLEAN.replace(" ", "\t")

SAVED_FORMS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "byte order mark": "\ufeff-X- O O\n" + CLEAN,
    "latin-1": CLEAN.encode("latin-1"),
    "no final newline": CLEAN.rstrip(),
    "empty rows": "\n\n" + CLEAN.replace("\n\n", "\n \n\n") + "\n\n",
    "bare boundary": CLEAN.replace("\n\n", "\n-X-\n"),
    "document start without a prediction": "-DOCSTART- O\n\n" + CLEAN,
    "aligned": CLEAN.replace(" ", "   ").replace("to ", "  to     "),
    "trailing spaces": CLEAN.replace("\n", " \n"),
    "wide space as a word": CLEAN.replace("to ", "\u3000 "),
    "empty word": CLEAN.replace("on ", " "),
    "tabs": TABS,
    "tabs and spaces": CLEAN.replace(" ", "\t", 5),
    "tabs with a lone tab as break": TABS.replace("\n\n", "\n\t\n"),
    "tabs with a space in a word": TABS.replace("to\t", "up to\t"),
    "tabs with a quotation mark as a word": TABS.replace("to\t", '"\t'),
    "spreadsheet": COMMAS.replace("\n\n", "\n,,\n").replace("on,", '",",'),
    "quoted fields": COMMAS.replace("B-city", '"B-city"'),
    "quoted throughout": '"word","gold","predicted"\n' + re.sub(r"[^,\n]+", r'"\g<0>"', COMMAS),
    "commas and spaces": CLEAN.replace(" ", ", "),
    "semicolons": CLEAN.replace(" ", ";"),
    "lower case": CLEAN.lower(),
    "title and column names": "Results of the first run\n\nword gold predicted\n" + CLEAN,
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_file_saved_another_way_gives_the_clean_files_report(run, form):
    assert run(SAVED_FORMS[form])[:2] == (0, REPORT)


@pytest.mark.parametrize(
    ("written", "option"), [("|", "|"), ("|", r"\|"), (" :: ", "::"), ("  ", r"\s+")]
)
def test_a_delimiter_is_a_character_or_a_regular_expression(run, written, option):
    assert run(CLEAN.replace(" ", written), "-d", option).stdout == REPORT


def test_another_outside_tag_needs_no_raw_mode(run):
    assert run(CLEAN.replace("O", "NONE"), "-o", "NONE").stdout == REPORT


def test_punctuation_in_a_feature_is_not_taken_for_the_delimiter(run):
    assert "correct: 1." in run("cats Nom|Pl|3|Fem NN NN\n", "-r").stdout


def test_types_that_are_not_utf8_are_printed_as_they_were_written(run):
    assert " d\udce9part: " in run("x B-départ O\n".encode("latin-1")).stdout


@pytest.mark.parametrize(
    ("content", "warning"), [("word gold predicted\n" + CLEAN, "up to line 1"), ("", "is empty")]
)
def test_a_skipped_heading_or_an_empty_file_is_pointed_out(run, caplog, content, warning):
    assert run(content).status == 0
    assert warning in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "x O\n", "line 8: 2 columns where the file has 3"),
        ("x B-city\n" + CLEAN, "line 1: 2 columns where the file has 3"),
        (
            "word gold predicted\n" + CLEAN + "x O PER\n",
            "line 9: in the last (predicted) column, 'PER'",
        ),
        ("x PER PER\n" + CLEAN, "line 1: in the second-last (gold) column, 'PER'"),
        ("Paris B-city\n", "line 1: in the second-last (gold) column, 'Paris'"),
        (COMMAS + "x,,O\n", "line 8: in the second-last (gold) column, a tag is empty"),
        (CLEAN.encode("utf-16"), "line 1: this is not UTF-8 text"),
        (CLEAN + "x" * 2_000_000, "line 8: longer than 1,000,000 characters"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_bad_input_is_refused_with_its_file_line_and_cause(run, content, message):
    result = run(content)
    assert (result.status, result.stdout) == (1, "")
    assert f"tags.txt, {message}" in result.stderr


def test_line_numbers_carry_on_across_blocks(run, monkeypatch):
    monkeypatch.setattr(reader, "BLOCK_CHARACTERS", 50)
    assert "line 71: " in run(CLEAN * 10 + "x O\n").stderr


def test_too_many_distinct_tags_are_refused(run, monkeypatch):
    monkeypatch.setattr(tags, "MAX_TAGS", 3)
    assert "more than 3 distinct tags" in run(CLEAN).stderr


def test_a_missing_file_and_a_faulty_delimiter_are_named(run):
    assert "cannot read absent.txt: No such file" in run(CLEAN, "absent.txt").stderr
    assert "-d '((' is not a regular expression" in run(CLEAN, "-d", "((").stderr


def test_no_chunk_runs_from_one_file_into_the_next(run, write):
    assert "with 2 phrases" in run("a B-x B-x\n", write("b\tI-x\tI-x\n", "next.tsv")).stdout


def test_json_gives_percentages_and_counts(run):
    result = json.loads(run(CLEAN, "--json").stdout)
    assert (result["f1"], result["accuracy"]) == pytest.approx((200 / 3, 500 / 6))
    assert (result["types"]["day"]["gold"], result["types"]["day"]["precision"]) == (1, 50)


@pytest.mark.parametrize(
    ("options", "mode"),
    [([], "default"), (["--strict"], "strict"), (["--perl"], "perl"), (["-r"], "default")],
)
def test_json_names_the_scoring_mode(run, options, mode):
    result = json.loads(run(CLEAN, "--json", *options).stdout)
    assert (result["mode"], result["raw"]) == (mode, "-r" in options)


def test_latex_escapes_names_unless_the_script_is_reproduced(run):
    tags = "a B-to_city O\nb B-R&D#1%$ O\nc B-[{\\~^} O\n"
    names = [row.split(" ")[0] for row in run(tags, "-l").stdout.splitlines()[1:-1]]
    assert names == [
        r"R\&D\#1\%\$",
        r"{[}\{\textbackslash{}\textasciitilde{}\textasciicircum{}\}",
        r"to\_city",
    ]
    assert "\nto_city &" in run(tags, "-l", "--perl").stdout


@pytest.mark.parametrize("label", ["S-x", "U-x", "b-x", "PER", "B-0", "E-x", "B-x\r"])
def test_perl_mode_names_a_tag_that_the_script_gets_wrong(run, caplog, label):
    assert run(f"a B-x {label}\n", "--perl").status == 0
    assert f"mis-scores tags such as {label!r}" in caplog.text


@pytest.mark.parametrize("options", [[], ["--perl"], ["--strict"]])
def test_gold_without_chunks_is_pointed_out(run, caplog, options):
    run(CLEAN, *options)
    assert not caplog.text
    assert run("a O B-x\n", *options).status == 0
    assert "gold (second-last) column has no chunks" in caplog.text


@pytest.mark.parametrize(
    ("error", "status", "line"),
    [(MemoryError, 1, "out of memory"), (KeyboardInterrupt, 130, "repeat")],
)
def test_lack_of_memory_and_ctrl_c_get_one_line(run, monkeypatch, error, status, line):
    monkeypatch.setattr(cli, "score_blocks", Mock(side_effect=error))
    result = run(CLEAN)
    assert (result.status, result.stderr.count("\n")) == (status, 1)
    assert line in result.stderr


def test_strict_mode_drops_a_chunk_that_opens_with_i(run):
    assert "found: 1 phrases; correct: 1." in run("a B-x I-x\n").stdout
    assert "found: 0 phrases; correct: 0." in run("a B-x I-x\n", "--strict").stdout


def test_sentences_are_read_as_words_gold_and_predicted(write):
    assert read_sentences(Path(write(CLEAN))) == [
        (["to", "New", "York"], ["O", "B-city", "I-city"], ["O", "B-city", "I-city"]),
        (["Zürich", "on", "Monday"], ["B-city", "O", "B-day"], ["B-day", "O", "B-day"]),
    ]


def test_memory_does_not_grow_with_the_length_of_a_chunk(write, monkeypatch, capsys):
    monkeypatch.setattr(reader, "BLOCK_CHARACTERS", 4096)

    def peak_bytes(lines):
        path = write("x I-a I-a\n" * lines)
        tracemalloc.start()
        try:
            main([path])
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak_bytes(50_000) < 2 * peak_bytes(5_000)
    assert "50000 tokens with 1 phrases; found: 1 phrases; correct: 1." in capsys.readouterr().out


def test_the_module_scores_standard_input_without_importing_a_compiler():
    command = [sys.executable, "-X", "importtime", "-m", "conlleval"]
    result = subprocess.run(command, input=CLEAN, capture_output=True, encoding="utf-8", check=True)
    assert result.stdout == REPORT
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"numba", "pytensor", "theano", "theano_cwrnn"}
