"""Systems that the thesis cites in Table 5.10."""

from theano_cwrnn.layers.attention import AttentionDecoder
from theano_cwrnn.layers.combinators import BothWays, Chain
from theano_cwrnn.layers.dense import Dense, relu
from theano_cwrnn.layers.dropping import Dropout
from theano_cwrnn.layers.gated import LSTM
from theano_cwrnn.layers.inputs import Window
from theano_cwrnn.models.composition import Choices, Composition, labeller
from theano_cwrnn.models.options import NARROW
from theano_cwrnn.models.registry import model


@model("cnn-crf", "CNN-CRF", defaults={"any": {"window": 5, "hidden": 110, "crf": True}})
def cnn_crf(s: Choices) -> Composition:
    """Xu and Sarikaya (2013). A dense layer over each word's window is their convolution."""
    return labeller(s, Dense(s.hidden, relu))


@model(
    "attention",
    "Attention encoder-decoder",
    defaults={"any": {"window": 1, "hidden": 128}} | NARROW,
    frame=(),
)
def attention(s: Choices) -> Composition:
    """Liu and Lane (2016), with aligned inputs."""
    encoder = Chain(Dropout(s.dropout, "x"), BothWays(LSTM(s.hidden)), Dropout(s.dropout, "h"))
    return Composition(Window(s.window), encoder, Chain(), AttentionDecoder(LSTM(s.hidden)))
