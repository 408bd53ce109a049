"""An exported package, against the tagger that it was made from."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.commands import CWRNN
from benchmarks.inputs import corpus
from benchmarks.processes import first_answer, run
from benchmarks.results import Figures
from theano_cwrnn import Tagger

NAME, ROUNDS = "exported_tagger", 7


def first_line() -> Figures:
    """The package keeps no cache, so every start of it is as on a fresh machine."""
    with _exported() as (model, package):
        run([sys.executable, "-m", "compileall", "-q", package])  # as pip does
        ours = ["env", f"PYTHONPATH={package}", sys.executable, "-m", NAME]
        commands, line = (ours, [*CWRNN, "tag", model, "--json"]), "Play some jazz.\n"
        rounds = [[first_answer(command, line) for command in commands] for _ in range(ROUNDS)]
    return _compared(rounds)


def one_sentence() -> Figures:
    """Seconds for each of SNIPS's test sentences, a call each."""
    lines = [" ".join(sentence.words) for sentence in corpus("snips").test]

    def timed(tag) -> float:
        began = perf_counter()
        for line in lines:
            tag(line)
        return (perf_counter() - began) / len(lines)

    with _exported() as (model, package):
        sys.path.append(str(package))
        taggers = import_module(NAME).tag, Tagger.load(model).tag
        return _compared([list(map(timed, taggers)) for _ in range(ROUNDS)])


def _compared(rounds: list[list[float]]) -> Figures:
    """They take turns, so both meet any noise."""
    seconds, original = map(median, zip(*rounds, strict=True))
    return {"value": seconds / original, "seconds": seconds, "original": original}


@contextmanager
def _exported() -> Iterator[tuple[Path, Path]]:
    with tempfile.TemporaryDirectory() as folder:
        model, package = Path(folder, "model"), Path(folder, "package")
        run([*CWRNN, "train", "snips", "--epochs", 1, "--out", model])
        run([*CWRNN, "export", model, "--out", package, "--name", NAME, "--check", "snips"])
        yield model, package
