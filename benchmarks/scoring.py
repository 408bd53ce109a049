"""Our conlleval command against the Perl script, from process start to exit."""

import sys
import tempfile
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.inputs import corpus
from benchmarks.processes import BenchmarkError, run
from benchmarks.results import Figures

RUNS = 3
MISTAKE_RATE = 0.05


def scoring(script: Path, lines: int) -> Figures:
    commands = {"ours": [sys.executable, "-m", "conlleval"], "Perl": ["perl", str(script)]}
    figures, reports = {}, set()
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(_predictions(lines))
        file.flush()
        for name, command in commands.items():
            runs = [run(command, stdin=Path(file.name)) for _ in range(RUNS)]
            reports.add(runs[0].output)
            seconds = median(finished.seconds for finished in runs)
            figures[name] = {"seconds": seconds, "peak_mb": max(r.peak_mb for r in runs)}
    if len(reports) > 1:
        raise BenchmarkError("Our report differs from the Perl script's.")
    return figures


def _predictions(lines: int) -> list[str]:
    """ATIS over and over, as tagged by a model that sometimes guesses."""
    atis, rng = corpus("atis"), np.random.default_rng(0)
    labels, once = atis.vocabulary.labels, []
    for sentence in atis.train:
        for word, gold in zip(sentence.words, sentence.labels, strict=True):
            guess = labels[rng.integers(len(labels))] if rng.random() < MISTAKE_RATE else gold
            once.append(f"{word} {gold} {guess}\n")
        once.append("\n")
    return (once * (lines // len(once) + 1))[:lines]
