"""A tagger's network and its decoding, for one sentence, as an ONNX model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend import Variable
from theano_cwrnn.backend.portable.model import Port, to_onnx
from theano_cwrnn.backend.portable.writer import UntranslatableError
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.encoding import encode
from theano_cwrnn.inference.members import unstack
from theano_cwrnn.layers.heads import Head
from theano_cwrnn.layers.parameters import Symbols
from theano_cwrnn.network.graphs import new_batch, scores_of_words
from theano_cwrnn.tagger import Tagger

LENGTH = "length"


def onnx_of(tagger: Tagger) -> bytes:
    """An ensemble's scores are averaged, and so are the weights that decode them."""
    network, vocabulary = tagger.network, tagger.vocabulary
    members = [network.tagging_weights(each) for each in unstack(tagger.weights)]
    if vocabulary.parsed:
        raise _refusal(tagger, "it reads a dependency parse")
    if len(members) > 1 and type(network.head).combine is not Head.combine:
        raise _refusal(tagger, "its members vote")
    batch, arrays = new_batch(batched=False), dict[Variable, NDArray[Any]]()

    def symbols(weights: dict[str, NDArray[Any]]) -> Symbols:
        p = network.symbols()
        arrays.update((p[name], array) for name, array in (network.constants | weights).items())
        return p

    scored = [scores_of_words(network, symbols(weights), batch) for weights in members]
    scores, *by_intent = map(_mean, zip(*scored, strict=True))
    shared = {name: np.mean([each[name] for each in members], axis=0) for name in members[0]}
    labels, confidences = network.decode(symbols(shared), scores, batch)
    outputs = {"labels": Port(labels, [LENGTH]), "confidences": Port(confidences, [LENGTH])}
    if vocabulary.intents:
        outputs["intent_scores"] = Port(by_intent[0][0], [len(vocabulary.intents)])
    columns = encode([["a"]], vocabulary).columns
    inputs = {n: Port(v, [LENGTH, *columns[n].shape[1:]]) for n, v in batch.columns.items()}
    try:
        return to_onnx(inputs, outputs, arrays)
    except UntranslatableError as error:
        raise _refusal(tagger, f"we have no ONNX for {error}") from None


def _mean(values: Sequence[Variable]) -> Variable:
    first, *others = values
    return sum(others, first) / len(values) if others else first


def _refusal(tagger: Tagger, reason: str) -> UserError:
    return UserError(
        f"The model {tagger.settings.model} cannot be exported, as {reason}. "
        "Tag with cwrnn tag, or train another model."
    )
