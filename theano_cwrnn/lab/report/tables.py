"""The tables that any study may show."""

from typing import Any

from theano_cwrnn.lab.search import searched_settings
from theano_cwrnn.lab.table import NOTHING, Table, number
from theano_cwrnn.lab.trials.records import AnyRuns, best_on_validation

_SETTINGS_SHOWN = ("window", "embedding", "lr", "filter_width", "drop_rate", "drop_layers")


def settings_table(search: AnyRuns) -> Table:
    """What the search chose."""
    used = {row: searched_settings(trials[0].settings) for row, trials in search.items()}
    names = [n for n in _SETTINGS_SHOWN if any(n in searched for searched in used.values())]
    rows = []
    for row, trials in search.items():
        if finished := [trial for trial in trials if trial.finished]:
            best = best_on_validation(finished)
            values = [str(getattr(best.settings, n)) if n in used[row] else NOTHING for n in names]
            tally = [number(best.valid_f1), str(len(trials)), str(len(trials) - len(finished))]
            rows.append([best.settings.definition.title, best.data, *values, *tally])
    columns = ["Model", "Corpus", *names, "Validation F1", "Trials", "Failed"]
    return Table("The settings chosen on validation", columns, rows)


def provenance_table(parts: dict[str, Any]) -> Table:
    """What made each part."""
    rows = [
        [part, made["command"], made["commit"], ", ".join(map(" ".join, made["versions"].items()))]
        for part, made in parts.items()
    ]
    return Table("Where the results came from", ["Part", "Command", "Commit", "Versions"], rows)
