"""The cited systems that are made of LSTMs or GRUs."""

from dataclasses import replace

from theano_cwrnn.layers.attention import AttentionDecoder, SelfAttention
from theano_cwrnn.layers.combinators import BothWays, Chain, Named, Parallel
from theano_cwrnn.layers.encoder_labeler import EncoderLabeler
from theano_cwrnn.layers.gated import GRU, LSTM, PeepholeLSTM
from theano_cwrnn.layers.knowledge import StructuralAttention
from theano_cwrnn.models.cited.frame import AHEAD, Clocking, framed, with_twin
from theano_cwrnn.models.composition import Choices, Composition
from theano_cwrnn.models.options import NARROW
from theano_cwrnn.models.registry import Defaults
from theano_cwrnn.options import UP_TO_ONE, Option, refusal, whole

LOWER = Option("lower_hidden", 200, "Hidden units in the lower of two layers.", whole(1, 4096))
PATH_WORDS = Option("path_words", 8, "The most words read of a parse's path.", whole(1, 100))
FORGET_BIAS = Option("forget_bias", 0.0, "The first value of a forget gate's bias.", UP_TO_ONE)


@with_twin(
    "yao-lstm",
    "LSTM (Yao)",
    [AHEAD],
    {"any": {"window": 3, "hidden": 300}, "paper": {"batch": 30}},
)
def yao_lstm(s: Choices, clock: Clocking) -> Composition:
    """Yao et al. (2014), as §3.1.3.4 and §5.5 describe it."""
    return framed(s, clock(PeepholeLSTM(s.hidden)))


@with_twin(
    "yao-deep-lstm",
    "Deep LSTM",
    [AHEAD, LOWER],
    {"any": {"window": 3, "hidden": 300}, "paper": {"batch": 10}},
)
def yao_deep_lstm(s: Choices, clock: Clocking) -> Composition:
    """Yao et al. (2014)"""
    lower, upper = (clock(PeepholeLSTM(size)) for size in (s.lower_hidden, s.hidden))
    return framed(s, lower, Named("upper", upper))


_KURATA: Defaults = {
    "any": {"window": 3, "embedding": 30, "hidden": 100},
    "paper": {"dropout": 0.5},
}


@with_twin("encoder-labeler", "Encoder-labeler LSTM(W)", [], _KURATA)
def encoder_labeler(s: Choices, clock: Clocking) -> Composition:
    """Kurata et al. (2016)"""
    return framed(s, EncoderLabeler(clock(LSTM(s.hidden))))


@with_twin("deep-encoder-labeler", "Encoder-labeler Deep LSTM(W)", [], _KURATA)
def deep_encoder_labeler(s: Choices, clock: Clocking) -> Composition:
    """Kurata et al. (2016)"""
    return framed(s, EncoderLabeler(clock(LSTM(s.hidden)), depth=2))


@with_twin(
    "k-san",
    "K-SAN",
    [PATH_WORDS],
    {
        "any": {"window": 1, "embedding": 100, "hidden": 100, "swap_rate": 0.0, "noise_rate": 0.0},
        "paper": {"dropout": 0.25, "epochs": 300},
    },
)
def k_san(s: Choices, clock: Clocking) -> Composition:
    """Chen et al. (2016): a plain tagger, plus one that also reads what the parse gave.

    A twin's clock is on the two taggers. A path has no word count for a clock to follow.
    """
    if s.swap_rate:
        raise refusal("swap_rate", s.swap_rate, "0, as another value would have another parse")
    knowledge = Named("paths", StructuralAttention(GRU(s.hidden), s.path_words))
    tagger = clock(GRU(s.hidden))
    guided = Chain(Parallel(Chain(), knowledge, merge="join"), Named("guided", tagger))
    return replace(framed(s, Parallel(tagger, guided)), reads_parses=True)


_LIU_SIZES: dict[str, float] = {"window": 1, "hidden": 128}
_LIU = {"embedding": 128, "dropout": 0.5, "forget_bias": 1.0}


@with_twin(
    "attention",
    "Attention encoder-decoder",
    [FORGET_BIAS],
    {"any": _LIU_SIZES, "paper": _LIU} | NARROW,
    recipe=None,
)
def attention(s: Choices, clock: Clocking) -> Composition:
    """Liu and Lane (2016), with aligned inputs."""
    cell = clock(LSTM(s.hidden, s.forget_bias))
    return framed(s, BothWays(cell), scorer=Chain(), head=AttentionDecoder(cell))


@with_twin(
    "joint-attention",
    "Joint attention BiRNN",
    [FORGET_BIAS],
    {"any": _LIU_SIZES, "paper": _LIU | {"intent_weight": 1.0}},
)
def joint_attention(s: Choices, clock: Clocking) -> Composition:
    """Liu and Lane (2016), as §5.5 describes it. As in their code, no label is fed back."""
    cell = clock(LSTM(s.hidden, s.forget_bias))
    return framed(s, BothWays(cell), scorer=Chain(), head=SelfAttention(s.hidden))
