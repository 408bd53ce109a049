"""Figure 5.3's question: does any hyper-parameter foretell the score?"""

from collections.abc import Sequence
from statistics import fmean

from theano_cwrnn.lab.statistics.significance import Effect, corrected, rank_correlation
from theano_cwrnn.lab.table import NOTHING, Table
from theano_cwrnn.lab.trials.records import Record, Runs
from theano_cwrnn.models import MODELS
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.thesis.tables import notes_on

HYPERPARAMETERS = {"window": "Context window", "embedding": "Embedding size", "lr": "Learning rate"}
FEWEST_DRAWS = 10  # with fewer, a rank correlation's p-value is too rough


def trends(search: Runs) -> dict[tuple[str, str], Effect]:
    """By model and hyper-parameter, the rank correlation with test F1."""
    family = {}
    for model, records in search.items():
        f1 = _f1_by_draw(records)
        for name in HYPERPARAMETERS:
            values, scores = [getattr(draw, name) for draw in f1], list(f1.values())
            if len(f1) >= FEWEST_DRAWS and len(set(values)) > 1 and len(set(scores)) > 1:
                family[model, name] = rank_correlation(values, scores)
    return corrected(family)


def trends_table(search: Runs) -> Table:
    """The numbers behind figure 5.3."""
    found = trends(search)
    rows = [
        [MODELS[model].title, title, str(len(_f1_by_draw(records)))]
        + (found[model, name].cells() if (model, name) in found else [NOTHING] * 3)
        for model, records in search.items()
        for name, title in HYPERPARAMETERS.items()
    ]
    columns = ["Model", "Hyper-parameter", "Trials", "Rank correlation", "95% interval", "p"]
    note = f"Spearman's, with test F1; from {FEWEST_DRAWS} trials up. p has Holm's correction."
    title = f"Figure 5.3: hyper-parameters and F1 on {next(iter(search.values()))[0].data}"
    return Table(title, columns, rows, [note, *notes_on(search)])


def _f1_by_draw(records: Sequence[Record]) -> dict[Settings, float]:
    """Seeds of one draw are no independent trials, so they are averaged."""
    scores: dict[Settings, list[float]] = {}
    for record in records:
        if record.test_f1 is not None:
            scores.setdefault(record.settings.replace(seed=0), []).append(record.test_f1)
    return {draw: fmean(f1s) for draw, f1s in scores.items()}
