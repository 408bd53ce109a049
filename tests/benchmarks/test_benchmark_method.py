"""The parts of the benchmark that need no peer and no clock."""

import sys

import numpy as np
import pytest

from benchmarks.agreement import COMPARED_SENTENCES, check_agreement
from benchmarks.cases import LIMITS, TRAINING, Case
from benchmarks.processes import BenchmarkError, run
from benchmarks.report import report, speed_up, verdict
from benchmarks.results import Figures
from benchmarks.workload import DISTINCT_LENGTHS, Sentences


def numbered(lengths: list[int]) -> Sentences:
    """Each word's id is its place, and its label is its sentence's number."""
    labels = np.repeat(np.arange(len(lengths)), lengths)
    return Sentences(np.arange(len(labels)), labels, np.array(lengths))


def race(**seconds: float) -> Figures:
    return {name: {"seconds": time, "peak_mb": 100} for name, time in seconds.items()}


SKEWED = numbered((1 + np.random.default_rng(0).negative_binomial(8, 0.4, 3000)).tolist())
SHORT = numbered([3] * 20)
LOSSES = [1.0] * 60


def test_a_sample_keeps_the_length_distribution_with_few_lengths() -> None:
    lengths = SKEWED.sample(200).lengths
    assert (len(lengths), len(set(lengths))) == (200, DISTINCT_LENGTHS)
    assert lengths.mean() == pytest.approx(SKEWED.lengths.mean(), rel=0.05)
    assert lengths.std() == pytest.approx(SKEWED.lengths.std(), rel=0.2)


def test_a_sample_is_whole_sentences_and_always_the_same_ones() -> None:
    sample, originals = SKEWED.sample(40), SKEWED.cut(SKEWED.words)
    for words, labels in zip(sample.cut(sample.words), sample.cut(sample.labels), strict=True):
        assert words.tolist() == originals[labels[0]].tolist()
    assert sample.words.tolist() == SKEWED.sample(40).words.tolist()


def test_losses_may_differ_by_rounding_and_drift_apart_later() -> None:
    early = 3 * COMPARED_SENTENCES
    check_agreement("JAX", "train", SHORT, [1.00001] * early + [2.0] * (60 - early), LOSSES)


@pytest.mark.parametrize(
    ("task", "theirs"),
    [
        ("train", [*LOSSES[:4], 1.01, *LOSSES[5:]]),
        ("train", [*LOSSES[1:], np.nan]),
        ("train", LOSSES[1:]),
        ("tag", [*LOSSES[1:], 2]),
    ],
)
def test_a_contender_that_computes_something_else_fails(task: str, theirs: list[float]) -> None:
    with pytest.raises(BenchmarkError, match="JAX"):
        check_agreement("JAX", task, SHORT, theirs, LOSSES)


def test_the_ratio_is_against_the_fastest_peer_even_when_we_lose() -> None:
    assert speed_up(race(ours=2, JAX=8, PyTorch=5)) == 2.5
    assert speed_up(race(ours=2, JAX=1, PyTorch=5)) == 0.5


def test_a_bound_is_judged_before_rounding() -> None:
    ratio = Case(TRAINING, "a", "A", None, at_least=2)
    memory = Case(LIMITS, "b", "B", None, at_most=600, unit=" MB")
    assert [verdict(ratio, value)[2] for value in (1.9999, 2, None)] == ["NO", "yes", ""]
    assert [verdict(memory, value)[2] for value in (600, 600.1)] == ["yes", "NO"]


def test_the_report_shows_ratios_and_what_was_not_run() -> None:
    cases = [Case(TRAINING, name, name, None, 2) for name in ("cwrnn", "elman", "gru")]
    source = {"cpu": "Z80", "commit": "abc", "versions": {}}
    figures = {"cwrnn": race(ours=0.2, JAX=0.6), "elman": race(ours=0.5, JAX=0.6)}
    text = report(cases, {name: {"figures": f, **source} for name, f in figures.items()})
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert "cwrnn 0.2 s 0.6 s 3× ≥ 2× yes" in lines
    assert "elman 0.5 s 0.6 s 1.2× ≥ 2× NO" in lines
    assert "gru not run ≥ 2×" in lines
    assert "2.50× as fast as our Elman" in text


def test_a_child_gets_one_thread_and_no_forced_kernels(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("OPENBLAS_CORETYPE", "Haswell")
    code = "from os import getenv; print(getenv('OPENBLAS_CORETYPE'), getenv('OMP_NUM_THREADS'))"
    assert run([sys.executable, "-c", code]).output == "None 1\n"


def test_a_child_that_crashes_fails_its_case() -> None:
    with pytest.raises(BenchmarkError, match="status 3"):
        run([sys.executable, "-c", "raise SystemExit(3)"])
