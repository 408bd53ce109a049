"""Published test F1 scores. All are cited; none was measured here.

They are from V. Vukotić, C. Raymond and G. Gravier, "A step beyond local observations with a dialog
aware bidirectional GRU network for Spoken Language Understanding", slides, Interspeech 2016.
"""

from theano_cwrnn.lab.trials.records import Record

_ROWS = ("elman", "lstm", "bi-lstm", "gru", "bi-gru", "dialog-bi-gru")
SCORES = {
    "atis": dict(zip(_ROWS, (94.63, 95.12, 95.23, 95.43, 95.53, 95.54), strict=True)),
    "MEDIA": dict(zip(_ROWS, (78.46, 81.54, 83.07, 83.15, 83.63, 83.89), strict=True)),
}


def score(record: Record) -> float | None:
    """For a run's model and corpus, if it was trained by the slides' recipe."""
    cited = SCORES.get(record.corpus, {}) if record.settings.recipe == "slides" else {}
    return cited.get(record.settings.model)
