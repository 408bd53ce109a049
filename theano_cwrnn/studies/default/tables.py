"""The tables of the default recipe."""

from collections.abc import Sequence
from statistics import fmean, median, variance

from theano_cwrnn.lab.keys import by_group
from theano_cwrnn.lab.table import NOTHING, Table, mean, mean_and_sd, number
from theano_cwrnn.lab.timing import EpochTimes
from theano_cwrnn.lab.trials.records import GroupedRuns, Record, Runs, failures, scores_on_test
from theano_cwrnn.models import MODELS
from theano_cwrnn.studies.default.plan import ABLATION_VALID, DEFAULT
from theano_cwrnn.studies.thesis import published


def default_table(runs: GroupedRuns) -> Table:
    """Test scores of the recipe as it ships."""
    rows = []
    for key, records in runs.items():
        intents = [run.intent_accuracy for run in records if run.intent_accuracy is not None]
        scores = scores_on_test(records)
        cells = [mean_and_sd(scores), mean_and_sd(intents), str(len(scores)), _size(records)]
        rows.append([records[0].data, key.name, *cells])
    columns = ["Corpus", "Model", "Test F1", "Intent accuracy", "Runs", "Parameters"]
    note = "Words only, with no pretrained vectors. ± is the sd over seeds."
    return Table("The tuned recipe", columns, rows, [note, *failures(runs)])


def ablation_table(runs: GroupedRuns, title: str = "Ablation") -> Table:
    """Validation F1 of the default, and the change when a part is left out."""
    columns = by_group(runs)
    defaults = [_valid_by_seed(column[DEFAULT]) for column in columns.values()]
    rows = [[DEFAULT, *(number(mean(list(each.values()))) for each in defaults), NOTHING]]
    for name in (name for name in next(iter(columns.values())) if name != DEFAULT):
        changes = [
            [f1 - base[seed] for seed, f1 in _valid_by_seed(column[name]).items() if seed in base]
            for column, base in zip(columns.values(), defaults, strict=True)
        ]
        rows.append([name, *(number(mean(each), "+.2f") for each in changes), _overall(changes)])
    note = (
        f"Runs a cell: {len(next(iter(runs.values())))}. Each trains on as many sentences as its "
        f"column says. Up to {ABLATION_VALID:,} others, which repeat none of them, choose its "
        "epoch and score it. ± is the standard error that the seeds leave, on these samples."
    )
    title = f"{title}: validation F1, and its change"
    return Table(title, ["Variant", *columns, "Mean"], rows, [note, *failures(runs)])


def clockwork_table(runs: Runs, default: Sequence[Record], times: EpochTimes | None) -> Table:
    """The thesis's models under our recipe, against their published scores and the default."""
    rows = []
    for model, records in {**runs, **({DEFAULT: default} if default else {})}.items():
        settings, scores = records[0].settings, scores_on_test(records)
        cited, ours = published.SCORES.get(model), mean(scores)
        periods = ",".join(map(str, settings.periods)) if cited else NOTHING
        seconds = times and times.seconds.get(settings.model)
        rows.append(
            [
                MODELS[settings.model].title + ("" if cited else " (the default)"),
                *(str(settings.hidden), periods, str(settings.lr)),
                *(number(cited), mean_and_sd(scores)),
                number(ours - cited if ours and cited else None, "+.2f"),
                *(str(len(scores)), _size(records), number(median(seconds) if seconds else None)),
            ]
        )
    columns = ["Model", "Units", "Periods", "Rate", "Published", "Test F1", "Diff.", "Runs"]
    columns += ["Parameters", "Seconds an epoch"]
    notes = ["This is our recipe, not the thesis's. Validation chose units, periods and rate."]
    title = "Clockwork models on ATIS under the tuned recipe"
    return Table(title, columns, rows, notes + failures(runs))


def _size(records: Sequence[Record]) -> str:
    return number(max(record.parameters for record in records) or None, ",")


def _valid_by_seed(records: Sequence[Record]) -> dict[int, float]:
    return {record.settings.seed: record.valid_f1 for record in records if record.finished}


def _overall(columns: Sequence[Sequence[float]]) -> str:
    """The mean of the columns' means, if none is empty; and its error, if each has a spread."""
    if not all(columns):
        return NOTHING
    overall = f"{fmean(map(fmean, columns)):+.2f}"
    if min(map(len, columns)) < 2:
        return overall
    error = sum(variance(each) / len(each) for each in columns) ** 0.5 / len(columns)
    return f"{overall} ± {error:.2f}"
