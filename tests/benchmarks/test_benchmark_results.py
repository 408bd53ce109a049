"""Resuming and merging results, and telling where they came from."""

import json
import sys

import pytest

from benchmarks import __main__ as command
from benchmarks import results
from benchmarks.cases import LIMITS, TRAINING, Case, all_cases
from benchmarks.report import report

HERE = {"cpu": "Z80", "commit": "abc", "versions": {}}


@pytest.mark.parametrize(
    ("options", "timed"),
    [([], {"older", "elsewhere", "new"}), (["--only", "done", "new"], {"done", "new"})],
)
def test_a_run_replaces_only_the_cases_that_it_times(options, timed, tmp_path, monkeypatch):
    saved = {"done": HERE, "older": HERE | {"commit": "old"}, "elsewhere": HERE | {"cpu": "6502"}}
    saved = {name: {"figures": {"value": 1}, **source} for name, source in saved.items()}
    (tmp_path / "bench.json").write_text(json.dumps(saved))
    cases = [Case(LIMITS, name, name, lambda: {"value": 2}) for name in [*saved, "new"]]
    pythons = ["--peers", sys.executable, "--theano", sys.executable]
    monkeypatch.setattr(sys, "argv", ["", *pythons, "--out", str(tmp_path), *options])
    monkeypatch.setattr(command, "all_cases", lambda *_: cases)
    monkeypatch.setattr(results, "provenance", lambda _: HERE)
    assert command.main() == 0
    fresh = {name: {"figures": {"value": 2}, **HERE} for name in timed}
    assert results.load(tmp_path / "bench.json") == saved | fresh


def test_processors_of_one_name_are_told_apart_by_their_vectors():
    cpuinfo = "model name\t: AMD EPYC\nflags\t\t: sse2 avx avx2"
    assert results.processor(cpuinfo) == "AMD EPYC with AVX2"
    assert results.processor(f"{cpuinfo} avx512f") == "AMD EPYC with AVX-512"
    numbered = f"cpu family\t: 25\nmodel\t\t: 17\n{cpuinfo}"
    assert results.processor(numbered) == "AMD EPYC (family 25, model 17) with AVX2"


def test_rows_from_different_machines_are_marked_and_not_compared():
    cases = [Case(TRAINING, name, name, None) for name in ("cwrnn", "elman")]
    race = {"figures": {who: {"seconds": 1, "peak_mb": 1} for who in ("ours", "JAX")}, **HERE}
    assert "(A)" not in report(cases, {"cwrnn": race, "elman": race})
    text = report(cases, {"cwrnn": race, "elman": race | {"cpu": "6502", "commit": "def"}})
    assert "cwrnn (B)" in text
    assert "elman (A)" in text
    assert "Machine A: CPU 6502; commit def.\n\nMachine B: CPU Z80; commit abc." in text
    assert "as fast as" not in text


def test_no_two_cases_share_a_name():
    names = [case.name for case in all_cases("", "", None, False)]
    assert len(names) == len(set(names))
