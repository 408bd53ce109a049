"""``cwrnn compare``"""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import numpy as np
from typer import Argument, Option

from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import say, show, visible
from theano_cwrnn.corpus import Reading
from theano_cwrnn.corpus.text_files import counted
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.statistics.changes import Change, changes
from theano_cwrnn.lab.statistics.taggings import Tagging, is_run, read_tagging, seeds_in
from theano_cwrnn.lab.table import Table, mean, mean_and_sd, sd

if TYPE_CHECKING:
    from theano_cwrnn.lab.statistics.significance import Effect

_SIDE = "A run's folder, a prediction file, or a folder with one of them for each seed."


class Comparison(NamedTuple):
    scores: list[list[float]]  # of each side's runs
    difference: "Effect"
    sentences: int


@options.with_reading
def compare(
    a: Annotated[Path, Argument(metavar="A", help=_SIDE)],
    b: Annotated[Path, Argument(metavar="B", help="The same, for the other model.")],
    data: Annotated[
        str | None, Option(help="What runs should tag; else their own corpus's test split.")
    ] = None,
    lines: Annotated[int, Option(min=0, help="How many changed sentences to print.")] = 10,
    as_json: options.Json = False,
    code: options.Code = None,
    *,
    reading: Reading,
) -> None:
    """Test whether two models differ by more than seeds and sentences explain, and show where."""
    sides = _read_sides([seeds_in(a), seeds_in(b)], data, reading)
    slots, intents = _compared(sides, Tagging.counts), _compared(sides, Tagging.intent_counts)
    if not (slots or intents):
        raise UserError("There are no slots to compare, and no intents that both sides give.")
    changed, paths = list(changes(sides[0][0], sides[1][0])), (a, b)
    if as_json:
        summary = _as_dict(slots, paths, "f1") if slots else {}
        summary |= {"intents": _as_dict(intents, paths, "accuracy")} if intents else {}
        print(json.dumps(summary | {"changes": [change._asdict() for change in changed]}))
        return
    for measure, found in {"F1": slots, "Intent accuracy": intents}.items():
        if found:
            show(_as_table(found, paths, measure))
    _print_changes(changed, lines, is_first_seed=any(len(side) > 1 for side in sides))


def _compared(
    sides: list[list[Tagging]], count: Callable[[Tagging], list[list[int]]]
) -> Comparison | None:
    from theano_cwrnn.lab.statistics.significance import paired_test  # SciPy is slow to import
    from theano_cwrnn.lab.statistics.variation import f1

    counts = [list(map(count, side)) for side in sides]
    if min(len(run) for side in counts for run in side) < 2:
        return None
    a, b = map(np.array, counts)
    if not a[..., 2].any():
        return None
    return Comparison(
        [f1(side.sum(axis=1)).tolist() for side in (a, b)], paired_test(a, b), a.shape[1]
    )


def _as_dict(found: Comparison, paths: tuple[Path, Path], measure: str) -> dict[str, Any]:
    sides = {
        name: {"path": str(path), measure: mean(own), "sd": sd(own), "runs": own}
        for name, path, own in zip("ab", paths, found.scores, strict=True)
    }
    return sides | {
        "sentences": found.sentences,
        "difference": found.difference.estimate,
        "interval": [found.difference.low, found.difference.high],
        "p": found.difference.p,
        "significant": found.difference.significant,
        "seeds_counted": all(len(own) > 1 for own in found.scores),
    }


def _as_table(found: Comparison, paths: tuple[Path, Path], measure: str) -> Table:
    named = list(zip("AB", paths, found.scores, strict=True))
    rows = [[name, str(path), mean_and_sd(own), str(len(own))] for name, path, own in named]
    notes = _conclusion(found.difference, lone=[name for name, _, own in named if len(own) == 1])
    title = f"Paired test on {found.sentences:,} sentences"
    return Table(title, ["", "From", measure, "Runs"], rows, notes)


def _print_changes(changed: list[Change], most: int, *, is_first_seed: bool) -> None:
    right = Counter(change.right for change in changed)
    print(
        f"\n{'The first runs' if is_first_seed else 'They'} differ on "
        f"{counted(len(changed), 'sentence')}. A has {right['a']:,} of them wholly right, and B "
        f"{right['b']:,}." + " --lines shows more." * (len(changed) > most)
    )
    for change in changed[:most]:
        print(f"\nSentence {change.sentence}")
        for name, text in {"gold": change.gold, "A": change.a, "B": change.b}.items():
            print(f"  {name:4}  {visible(text)}")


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
