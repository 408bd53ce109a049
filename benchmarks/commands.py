"""The limits on reading files and tagging text, through the commands that a user runs."""

import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.inputs import corpus
from benchmarks.processes import BenchmarkError, first_answer, run
from benchmarks.results import Figures

CWRNN = [sys.executable, "-m", "theano_cwrnn"]


def first_line() -> Figures:
    """From the start of the process, whose input stays open."""
    with _default_tagger() as (tag, _):
        line = "I'd like flights from Boston at 838.\n"
        return {"value": median(first_answer(tag, line) for _ in range(5))}


def streaming(lines: int) -> Figures:
    """Peak memory against that for a tenth of the lines. Each brings a new word, as logs do."""
    with _default_tagger() as (tag, folder):
        peaks, text = [], folder / "lines.txt"
        for size in (lines // 10, lines):
            sentences = zip(islice(cycle(corpus("atis").train), size), count())
            text.write_text("".join(f"{' '.join(s.words)} x{n}.\n" for s, n in sentences))
            done = run(tag, stdin=text)
            if (answers := done.output.count("\n")) != size:
                raise BenchmarkError(f"{size:,} lines got {answers:,} answers.")
            peaks.append(done.peak_mb)
    small, large = peaks
    return {"value": large / small, "small": small, "large": large, "seconds": done.seconds}


def reading(tokens: int) -> Figures:
    """All of ``cwrnn inspect`` on CoNLL columns, start-up included."""
    blocks, written = [], 0
    for sentence in cycle(corpus("atis").train):
        blocks += [*map("{} {}\n".format, sentence.words, sentence.labels), "\n"]
        if (written := written + len(sentence.words)) >= tokens:
            break
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.conll"
        path.write_text("".join(blocks))
        runs = [run([*CWRNN, "inspect", path, "--json"]) for _ in range(3)]
    if (counted := json.loads(runs[0].output)["tokens"]) != written:
        raise BenchmarkError(f"{written:,} tokens were read as {counted:,}.")
    return {"value": median(done.seconds for done in runs), "peak_mb": runs[0].peak_mb}


@contextmanager
def _default_tagger() -> Iterator[tuple[list[object], Path]]:
    """The command that tags with the default model for ATIS, once compiled; and a spare folder."""
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model"
        run([*CWRNN, "train", "atis", "--epochs", 1, "--out", model])
        tag = [*CWRNN, "tag", model, "--json"]
        run(tag)
        yield tag, Path(folder)
