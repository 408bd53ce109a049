"""The gated and dialog-aware models of Vukotić et al. (2016), and their clockwork twins."""

from theano_cwrnn.layers.combinators import BothWays
from theano_cwrnn.layers.gated import GRU, LSTM
from theano_cwrnn.layers.outputs import HistoryScores
from theano_cwrnn.models.clocks import PERIODS, clocked, clockwork
from theano_cwrnn.models.composition import Choices, Composition, labeller
from theano_cwrnn.models.options import MERGE, NARROW, ONE_WAY
from theano_cwrnn.models.registry import model
from theano_cwrnn.models.thesis import CLOCKWORK
from theano_cwrnn.options import Option, one_of

# Whose words set a dialog-aware model's bits. "question" adds each word of the latest prompt.
HISTORIES = ("user", "both", "question")
HISTORY = Option("history", "user", "What a dialog model remembers.", one_of(*HISTORIES))


@model("lstm", "LSTM", defaults=ONE_WAY)
def lstm(s: Choices) -> Composition:
    return labeller(s, LSTM(s.hidden))


@model("gru", "GRU", defaults=ONE_WAY | NARROW)
def gru(s: Choices) -> Composition:
    return labeller(s, GRU(s.hidden))


@model("bi-lstm", "Bi-LSTM", [MERGE])
def bi_lstm(s: Choices) -> Composition:
    return labeller(s, BothWays(LSTM(s.hidden), s.merge))


@model("bi-gru", "Bi-GRU", [MERGE], NARROW)
def bi_gru(s: Choices) -> Composition:
    return labeller(s, BothWays(GRU(s.hidden), s.merge))


@model("dialog-bi-gru", "Dialog-aware Bi-GRU", [MERGE, HISTORY], NARROW)
def dialog_bi_gru(s: Choices) -> Composition:
    return labeller(s, BothWays(GRU(s.hidden), s.merge), scores=[HistoryScores()])


@model("dialog-bi-cwrnn", "Dialog-aware bi-directional CW-RNN", (*CLOCKWORK, MERGE, HISTORY))
def dialog_bi_cwrnn(s: Choices) -> Composition:
    return labeller(s, BothWays(clockwork(s, s.periods), s.merge), scores=[HistoryScores()])


@model("clocked-lstm", "Clockwork LSTM", [PERIODS], ONE_WAY)
def clocked_lstm(s: Choices) -> Composition:
    return labeller(s, clocked(s, LSTM(s.hidden)))


@model("clocked-gru", "Clockwork GRU", [PERIODS], ONE_WAY | NARROW)
def clocked_gru(s: Choices) -> Composition:
    return labeller(s, clocked(s, GRU(s.hidden)))


@model("bi-clocked-lstm", "Clockwork Bi-LSTM", [MERGE, PERIODS])
def bi_clocked_lstm(s: Choices) -> Composition:
    return labeller(s, BothWays(clocked(s, LSTM(s.hidden)), s.merge))


@model("bi-clocked-gru", "Clockwork Bi-GRU", [MERGE, PERIODS], NARROW)
def bi_clocked_gru(s: Choices) -> Composition:
    return labeller(s, BothWays(clocked(s, GRU(s.hidden)), s.merge))
