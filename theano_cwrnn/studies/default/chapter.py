"""The tuned recipe's chapter of the report."""

from theano_cwrnn.lab.keys import Key
from theano_cwrnn.lab.report.chapter import Chapter, Exhibit
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.timing import EpochTimes
from theano_cwrnn.studies.default import corpora, model_defaults, tables
from theano_cwrnn.studies.default.plan import DEFAULT


def chapter(results: Results) -> Chapter:
    runs = results.read_grouped("tuned", "tuned-ensemble")
    shown: dict[str, list[Exhibit]] = {"The default": [], "Its parts": [], "Clockwork, tuned": []}
    if runs:
        shown["The default"].append(("tuned", tables.default_table(runs)))
    if ablation := results.read_grouped("ablation"):
        shown["Its parts"].append(("ablation", tables.ablation_table(ablation)))
    if small := results.read_grouped("ablation-small-parts"):
        table = tables.ablation_table(small, "The smallest parts")
        shown["Its parts"].append(("ablation_small_parts", table))
    if clockwork := results.read_any("tuned-clockwork"):
        default = runs.get(Key("atis", DEFAULT), [])
        table = tables.clockwork_table(clockwork, default, EpochTimes.read(results, "tuned-speed"))
        shown["Clockwork, tuned"].append(("tuned_clockwork", table))
    if checked := results.read_grouped("corpora"):
        table = corpora.table(checked, corpora.committed_peer_scores(results))
        shown["Beside CRFsuite"] = [("corpora", table)]
    if checked := results.read_grouped("defaults"):
        shown["Defaults of every model"] = [("defaults", model_defaults.table(checked))]
    return Chapter(
        "Beyond both: the tuned recipe",
        "The default of cwrnn train. It is ours, and reproduces neither publication.",
        sections=shown,
    )
