"""Published test F1 scores. All are cited; none was measured here.

They are on ATIS, from D. Georgiadou, "Statistical Methods for Dialogue Systems",
M.Sc. thesis, Technical University of Crete, 2017.
"""

from theano_cwrnn.lab.trials.records import Record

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


def score(record: Record) -> float | None:
    """For a run's model, on ATIS. The recipe ``slides`` answers to another publication."""
    comparable = record.corpus == "atis" and record.settings.recipe != "slides"
    return SCORES.get(record.settings.model) if comparable else None
