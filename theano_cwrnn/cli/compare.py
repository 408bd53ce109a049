"""``cwrnn compare``"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from typer import Argument, Option

from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import say, show
from theano_cwrnn.corpus import Reading
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.statistics.taggings import Tagging, is_run, read_tagging, seeds_in
from theano_cwrnn.lab.table import Table, mean, mean_and_sd, sd

if TYPE_CHECKING:
    from theano_cwrnn.lab.statistics.significance import Effect

_SIDE = "A run's folder, a prediction file, or a folder with one of them for each seed."


@options.with_reading
def compare(
    a: Annotated[Path, Argument(metavar="A", help=_SIDE)],
    b: Annotated[Path, Argument(metavar="B", help="The same, for the other model.")],
    data: Annotated[
        str | None, Option(help="What runs should tag; else their own corpus's test split.")
    ] = None,
    as_json: options.Json = False,
    code: options.Code = None,
    *,
    reading: Reading,
) -> None:
    """Test whether two models differ in F1 by more than seeds and sentences explain."""
    sides = _read_sides([seeds_in(a), seeds_in(b)], data, reading)

    from theano_cwrnn.lab.statistics.significance import paired_test  # SciPy is slow to import
    from theano_cwrnn.lab.statistics.variation import f1

    chunks = [np.array([tagging.counts() for tagging in side]) for side in sides]
    if not chunks[0][..., 2].any():
        raise UserError(
            "The gold labels have no slots, so there is no F1. evaluate scores intents."
        )
    scores = [f1(side.sum(axis=1)).tolist() for side in chunks]
    difference, sentences = paired_test(*chunks), chunks[0].shape[1]
    if as_json:
        summary = {
            "a": _summary(a, scores[0]),
            "b": _summary(b, scores[1]),
            "sentences": sentences,
            "difference": difference.estimate,
            "interval": [difference.low, difference.high],
            "p": difference.p,
            "significant": difference.significant,
            "seeds_counted": all(len(side) > 1 for side in sides),
        }
        print(json.dumps(summary))
        return
    named = list(zip("AB", (a, b), scores, strict=True))
    rows = [[name, str(path), mean_and_sd(f1s), str(len(f1s))] for name, path, f1s in named]
    notes = _conclusion(difference, lone=[name for name, _, f1s in named if len(f1s) == 1])
    show(Table(f"Paired test on {sentences:,} sentences", ["", "From", "F1", "Runs"], rows, notes))


def _read_sides(sides: list[list[Path]], data: str | None, reading: Reading) -> list[list[Tagging]]:
    if any(is_run(path) for side in sides for path in side):
        say("Tagging the test sentences. A model's first use compiles it.")
    elif data:
        raise UserError("Prediction files hold their own gold labels. Leave out --data.")
    a, b = ([read_tagging(path, data, reading) for path in side] for side in sides)
    for tagging in a[1:] + b:
        a[0].check_same_sentences(tagging)
    if any(tagging.data and tagging.data.lower() == "demo" for tagging in a + b):
        say("The demo corpus is synthetic: this test says nothing about real text.")
    return [a, b]


def _summary(path: Path, scores: list[float]) -> dict[str, Any]:
    return {"path": str(path), "f1": mean(scores), "sd": sd(scores), "runs": scores}


def _conclusion(difference: "Effect", lone: list[str]) -> list[str]:
    winner = "A" if difference.estimate > 0 else "B"
    lines = [
        f"A - B, with its 95% interval: {difference}.",
        f"{winner} is better." if difference.significant else "The difference is within noise.",
    ]
    if lone:
        lines.append(
            f"With one run of {' and of '.join(lone)}, seeds are not counted there: another seed "
            "may change the answer. Give a folder of runs or files to count them."
        )
    return lines
