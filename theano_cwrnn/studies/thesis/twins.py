"""Table 5.11: each clockwork model against its vanilla twin."""

from theano_cwrnn.lab.statistics.pairs import compare_pairs
from theano_cwrnn.lab.table import NOTHING, Table, mean_and_sd, number
from theano_cwrnn.lab.trials.records import Runs, scores_on_test
from theano_cwrnn.models import MODELS
from theano_cwrnn.studies.thesis import published
from theano_cwrnn.studies.thesis.tables import notes_on, on_atis


def table_5_11(runs: Runs) -> Table:
    """Each clockwork model against its twin, as published and as measured."""
    tests = compare_pairs(runs, published.TWINS.items())
    rows = []
    for pair in published.TWINS.items():
        clockwork, vanilla = (published.SCORES[model] for model in pair)
        cited = [number(clockwork), number(vanilla), number(clockwork - vanilla, "+.2f")]
        ours = [mean_and_sd(scores_on_test(runs.get(model, []))) for model in pair]
        name = MODELS[pair[1]].title.removesuffix(" RNN")
        gain = tests[pair].cells() if pair in tests else [NOTHING] * 3
        rows.append([name, *(cited if on_atis(runs) else [NOTHING] * 3), *ours, *gain])
    columns = ["Architecture", "Published CW", "Cited vanilla", "Published gain"]
    columns += ["Our CW", "Our vanilla", "Our gain", "95% interval", "p"]
    lone = any(len(scores_on_test(runs[model])) == 1 for pair in tests for model in pair)
    counted = "sentences; with one run, seeds are not counted" if lone else "seeds and sentences"
    notes = [
        "The thesis cites its vanilla figures from Mesnil et al. Ours are measured, each model at "
        "its own chosen settings.",
        f"The paired test counts {counted}. p has Holm's correction; the intervals do not.",
    ]
    title = f"Table 5.11: clockwork against vanilla on {next(iter(runs.values()))[0].data}"
    return Table(title, columns, rows, [*notes, *notes_on(runs)])
