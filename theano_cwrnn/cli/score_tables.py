"""The tables that ``cwrnn evaluate`` prints below the scorer's report, and puts on its page."""

from collections.abc import Mapping

from theano_cwrnn.cli.display import visible
from theano_cwrnn.corpus.noise.kinds import Noise
from theano_cwrnn.inference.evaluation import Score
from theano_cwrnn.inference.thresholds import THRESHOLDS, Confidences, calibration_error
from theano_cwrnn.lab.table import NOTHING, Table, number

_HEADINGS = {
    "span_coverage": "Span coverage",
    "span_precision": "Span precision",
    "intent_coverage": "Intent coverage",
    "intent_precision": "Intent precision",
    "out_of_scope_recall": "Out-of-scope recall",
}


def score_tables(
    score: Score, confidences: Confidences, noisy: Mapping[Noise, Score]
) -> list[Table]:
    """Those that have something to show."""
    tables = [_intents(score), _thresholds(confidences), *([_noise(score, noisy)] if noisy else [])]
    return [table for table in tables if table.rows and len(table.columns) > 1]


def heard_tables(score: Score) -> list[Table]:
    """For the page: in text, the scorer's report has these figures."""
    if score.exact_value_f1 is None:
        return []
    row = [number(score.f1), number(score.exact_value_f1)]
    note = "A span is an exact value only if it has the words that were said."
    return [Table("F1 on what was heard", ["Carried-over spans", "Exact values"], [row], [note])]


def _intents(score: Score) -> Table:
    rows = [
        [
            visible(name),
            *map(str, (c.gold, c.predicted)),
            *map(number, (c.precision, c.recall, c.f1)),
        ]
        for name, c in score.intents.items()
    ]
    return Table("Intents", ["Intent", "Gold", "Predicted", "Precision", "Recall", "F1"], rows)


def _thresholds(confidences: Confidences) -> Table:
    found = list(map(confidences.at, THRESHOLDS))
    shown = [name for name in _HEADINGS if getattr(found[0], name) is not None]
    rows = [
        [f"{at.threshold:.2f}", *(number(getattr(at, n), ".1f") for n in shown)] for at in found
    ]
    notes = [
        "Coverage is the percentage of the model's answers that a threshold keeps, and precision "
        "the percentage of those that are right."
    ]
    for kind, answers in {"span": confidences.spans, "intent": confidences.intents}.items():
        if answers:
            notes.append(f"Calibration error of {kind}s: {calibration_error(answers):.3f}.")
    columns = ["Threshold", *map(_HEADINGS.__getitem__, shown)]
    return Table("Precision against coverage", columns, rows, [" ".join(notes)])


def _noise(clean: Score, noisy: Mapping[Noise, Score]) -> Table:
    columns, rows = ["Noise", "Rate"], [["none", NOTHING]]
    rows += ([noise.kind, number(noise.rate)] for noise in noisy)
    scores = [clean, *noisy.values()]
    measures = {"F1": [own.f1 for own in scores]} if clean.gold else {}
    if clean.intent_accuracy is not None:
        measures["Intent accuracy"] = [own.intent_accuracy or 0 for own in scores]
    for name, figures in measures.items():
        columns += name, "Change"
        for row, figure in zip(rows, figures, strict=True):
            row += number(figure), number(figure - figures[0], "+.2f")
    return Table("With noise", columns, rows, ["Each row is one seeded copy of the sentences."])
