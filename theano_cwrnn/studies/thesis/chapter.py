"""What the thesis's chapter shows below its verdicts, and in which order."""

from collections.abc import Iterator

from matplotlib.figure import Figure

from theano_cwrnn.lab.statistics import pairs
from theano_cwrnn.lab.table import Table
from theano_cwrnn.settings import THESIS
from theano_cwrnn.studies.thesis import figures, published
from theano_cwrnn.studies.thesis import report_tables as tables
from theano_cwrnn.studies.thesis import tables as thesis
from theano_cwrnn.studies.thesis.claims import COMPARED, claim_tables
from theano_cwrnn.studies.thesis.evidence import Evidence, only
from theano_cwrnn.studies.thesis.sensitivity import trends_table

Exhibit = tuple[str, Table | Figure]  # a table with its file's name, or a figure with its caption


def sections(evidence: Evidence) -> dict[str, list[Exhibit]]:
    """By heading. A section whose part has not run is empty."""
    parts = {
        "Scores": _scores,
        "Ranks": _ranks,
        "Clockwork or vanilla": _twins,
        "The search": _search,
        "Folds": _folds,
        "Readings": _readings,
        "Learning curves": _curves,
        "The clock": _clock,
        "Size, speed and memory": _claims,
        "Errors": _errors,
    }
    return {heading: list(exhibits(evidence)) for heading, exhibits in parts.items()}


def _scores(evidence: Evidence) -> Iterator[Exhibit]:
    if evidence.seeds or evidence.search:
        caption = "Every run's test F1, against the published score."
        yield caption, figures.score_distributions(evidence)
    if evidence.seeds:
        yield "table_5_9", tables.table_5_9(evidence)


def _ranks(evidence: Evidence) -> Iterator[Exhibit]:
    if variants := only(evidence.seeds, published.TABLE_5_9):
        yield "table_5_10", thesis.table_5_10(variants)
    if len(variants) > 1:
        yield "order", tables.order_table(evidence)


def _twins(evidence: Evidence) -> Iterator[Exhibit]:
    if evidence.seeds:
        yield "table_5_11", pairs.table_5_11(evidence.seeds)


def _search(evidence: Evidence) -> Iterator[Exhibit]:
    if evidence.search:
        yield "settings", tables.settings_table(evidence.search)
        yield "selection", tables.selection_table(evidence)
    if shown := only(evidence.search, COMPARED):
        yield "Figure 5.3: test F1 against each hyper-parameter.", figures.figure_5_3(shown)
        yield "figure_5_3", trends_table(shown)


def _folds(evidence: Evidence) -> Iterator[Exhibit]:
    if evidence.folds:
        yield "folds", tables.folds_table(evidence)


def _readings(evidence: Evidence) -> Iterator[Exhibit]:
    if evidence.readings:
        yield "readings", thesis.readings_table(evidence.readings)


def _curves(evidence: Evidence) -> Iterator[Exhibit]:
    if evidence.seeds:
        caption = "Each seed's F1 on validation (colour) and test (grey). A dot is the epoch kept."
        yield caption, figures.learning_curves(evidence.seeds)


def _clock(_: Evidence) -> Iterator[Exhibit]:
    caption = "Slow modules feed fast ones, and a module fires when its period T divides t."
    yield caption, figures.clock_pattern(THESIS)


def _claims(evidence: Evidence) -> Iterator[Exhibit]:
    if claims := evidence.claims:
        yield from ((f"claims_{i}", table) for i, table in enumerate(claim_tables(claims), start=1))
        if claims.gradients:
            yield "How much gradient reaches an earlier word.", figures.gradient_decay(claims)
        if claims.cues:
            yield "A synthetic task: recall a cue from far back.", figures.cue_accuracy(claims)


def _errors(evidence: Evidence) -> Iterator[Exhibit]:
    if evidence.scores("cwrnn"):
        yield "errors", tables.errors_table(evidence)
