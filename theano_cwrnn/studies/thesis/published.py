"""Published test F1 scores. All are cited; none was measured here.

Those before `SLIDES` are on ATIS, from D. Georgiadou, "Statistical Methods for Dialogue Systems",
M.Sc. thesis, Technical University of Crete, 2017.
"""

TABLE_5_9 = {
    "conv-cwrnn": 95.44,
    "bi-cwrnn": 95.31,
    "hybrid-cwrnn": 95.25,
    "cwrnn": 95.23,
    "dropconnect-cwrnn": 95.21,
    "deep-cwrnn": 94.65,
}

# The rows of Table 5.10 that the thesis quotes from other papers.
TABLE_5_10 = {
    "RNN": 94.11,
    "CNN-CRF": 94.35,
    "Bi-directional RNN": 94.73,
    "LSTM": 94.85,
    "RNN-SOP": 94.89,
    "K-SAN": 95.00,
    "Hybrid RNN": 95.06,
    "Deep LSTM": 95.08,
    "RNN-EM": 95.22,
    "Encoder-labeler LSTM(W)": 95.40,
    "CNN TriCRF": 95.42,
    "R-biRNN": 95.47,
    "RSVM": 95.50,
    "5×R-biRNN": 95.56,
    "Bi-directional CNN": 95.61,
    "Encoder-labeler Deep LSTM(W)": 95.66,
    "Attention-Based RNN": 95.78,
}

# Table 5.11 sets each clockwork model against a figure that it quotes from Mesnil et al.
TWINS = {"cwrnn": "elman", "hybrid-cwrnn": "hybrid", "bi-cwrnn": "bi-rnn"}
VANILLA = {"elman": 94.98, "hybrid": 95.06, "bi-rnn": 94.73}

SCORES = TABLE_5_9 | VANILLA

# V. Vukotić, C. Raymond and G. Gravier, "A step beyond local observations with a dialog aware
# bidirectional GRU network for Spoken Language Understanding", slides, Interspeech 2016.
_SLIDES_ROWS = ("elman", "lstm", "bi-lstm", "gru", "bi-gru", "dialog-bi-gru")
SLIDES = {
    "atis": dict(zip(_SLIDES_ROWS, (94.63, 95.12, 95.23, 95.43, 95.53, 95.54), strict=True)),
    "MEDIA": dict(zip(_SLIDES_ROWS, (78.46, 81.54, 83.07, 83.15, 83.63, 83.89), strict=True)),
}


def score(model: str, recipe: str, corpus: str) -> float | None:
    """From the slides for their recipe, and else from the thesis."""
    source = SLIDES if recipe == "slides" else {"atis": SCORES}
    return source.get(corpus, {}).get(model)
