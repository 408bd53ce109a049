"""The slides' table with ours beside it, and the paired tests behind their claims."""

from collections.abc import Collection
from itertools import pairwise
from statistics import median

from theano_cwrnn.lab.keys import by_group
from theano_cwrnn.lab.statistics.pairs import Pair, compare_pairs
from theano_cwrnn.lab.statistics.significance import Effect
from theano_cwrnn.lab.table import NOTHING, Table, mean_and_sd, number
from theano_cwrnn.lab.timing import EpochTimes
from theano_cwrnn.lab.trials.records import GroupedRuns, Runs, failures, scores_on_test
from theano_cwrnn.models import MODELS
from theano_cwrnn.models.slides import HISTORIES
from theano_cwrnn.studies.slides import published
from theano_cwrnn.studies.slides.plan import (
    ATIS,
    CLOCKWORK,
    FLIGHTS,
    GATED_TWINS,
    MEDIA,
    ORDER,
    REFIT,
    Columns,
    by_model,
    plain_twin,
    with_history,
)

NOT_RUN = "not run"
STEPS = [(better, worse) for worse, better in pairwise(ORDER)]
_TEST = ["95% interval", "p"]
_PAIRED = "The paired test counts seeds, if there are several, and sentences."


def slides_tables(runs: GroupedRuns, times: EpochTimes | None) -> dict[str, Table]:
    """Those that have rows, by their files' names. The slides' own table is first."""
    columns = by_group(runs)
    tables = {
        "slides": scores_table(runs),
        "slides_order": pairs_table("Each step of the claimed order", columns, STEPS),
        "slides_histories": histories_table(columns.get(FLIGHTS, {})),
        "slides_costs": costs_table(columns, times),
        "slides_clockwork": pairs_table("Clockwork against gated", columns, GATED_TWINS.items()),
    }
    return {name: table for name, table in tables.items() if table.rows}


def scores_table(runs: GroupedRuns) -> Table:
    """The slides' six rows."""
    columns = {column: by_model(rows) for column, rows in by_group(runs).items()}
    cells = {"Model": [MODELS[model].title for model in ORDER]}
    for column in dict.fromkeys([ATIS, REFIT, FLIGHTS, MEDIA, *columns]):
        if cited := published.SCORES.get(column):
            cells[f"Published {_title(column)}"] = [number(cited[model]) for model in ORDER]
        cells[_title(column)] = [_score(columns.get(column, {}), model) for model in ORDER]
    notes = []
    if first := next(iter(runs.values()), None):
        notes.append(
            f"Run on {first[0].library}: epoch limit {first[0].settings.epochs}. ± is the sd over "
            f"seeds (n = {len(first)}). The slides name no sizes or optimiser, so those are ours."
        )
    notes += [
        "Validation chose the window, the learning rate and the history. A refit trains on the "
        "validation sentences too, as the slides did, and keeps its last epoch.",
        "sgd-flights stands in for MEDIA, which is licensed. MEDIA=path fills that column.",
    ]
    rows = list(map(list, zip(*cells.values(), strict=True)))
    return Table("Vukotić et al. (2016): test F1", list(cells), rows, notes + failures(runs))


def pairs_table(title: str, columns: Columns, pairs: Collection[Pair]) -> Table:
    """A family of tests on each corpus."""
    rows = []
    for column, runs in columns.items():
        cited = published.SCORES.get(ATIS if column == REFIT else column, {})
        for (a, b), test in compare_pairs(by_model(runs), pairs).items():
            gain = number(cited[a] - cited[b], "+.2f") if a in cited else NOTHING
            rows.append([_title(column), MODELS[a].title, MODELS[b].title, gain, *test.cells()])
    note = f"{_PAIRED} p has Holm's correction within each corpus; the intervals do not."
    return Table(title, ["Corpus", "A", "B", "Published A − B", "Our A − B", *_TEST], rows, [note])


def history_gains(runs: Runs, model: str) -> dict[str, Effect]:
    """By row: what each history adds to the model's plain twin, corrected as one family."""
    pairs = [(with_history(model, kind), plain_twin(model)) for kind in HISTORIES]
    return {row: gain for (row, _), gain in compare_pairs(runs, pairs).items()}


def histories_table(runs: Runs) -> Table:
    """Every history that was tried, whether or not validation chose it."""
    rows = []
    for model, chosen in by_model(runs).items():
        for row, gain in history_gains(runs, model).items():
            records = runs[row]
            kind = records[0].settings.history + (" (chosen)" if records is chosen else "")
            validation = mean_and_sd([run.valid_f1 for run in records if run.finished])
            rows.append([MODELS[model].title, kind, validation, _score(runs, row), *gain.cells()])
    columns = ["Model", "History", "Validation F1", "Test F1", "Gain over no history", *_TEST]
    notes = [
        "user: word classes in the user's turns. both: in the system's too. question: also the "
        "words of the system's latest turn, which goes beyond the slides.",
        f"{_PAIRED} p has Holm's correction within each model.",
    ]
    return Table(f"Dialogue history on {FLIGHTS}", columns, rows, notes)


def costs_table(columns: Columns, times: EpochTimes | None) -> Table:
    """Gated and clockwork models by F1, parameters and time."""
    shown = {c: by_model(runs) for c, runs in columns.items() if c not in (REFIT, MEDIA)}
    rows = []
    for model in ORDER + CLOCKWORK:
        row = [MODELS[model].title]
        for runs in shown.values():
            parameters = max((run.parameters for run in runs.get(model, [])), default=0)
            row += [_score(runs, model), number(parameters or None, ",")]
        if times and model in times.seconds:
            row += [number(times.parameters[model], ","), number(median(times.seconds[model]))]
        else:
            row += [NOT_RUN] * 2
        rows.append(row)
    measured = [f"{_title(column)} {what}" for column in shown for what in ("F1", "parameters")]
    notes = ["F1 and parameters are at each model's chosen settings, from the same candidates."]
    if times:
        notes.append(
            "The last two columns are the study's own timing, at equal settings "
            f"({times.conditions}): the median of passes taken in turns, on one core."
        )
    headings = ["Model", *measured, "Parameters timed", "Seconds an epoch"]
    return Table("Clockwork and gated models by F1, parameters and time", headings, rows, notes)


def _score(runs: Runs, row: str) -> str:
    return mean_and_sd(scores_on_test(runs[row])) if row in runs else NOT_RUN


def _title(column: str) -> str:
    return column.replace(ATIS, "ATIS")
