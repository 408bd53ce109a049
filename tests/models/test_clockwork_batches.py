"""Clockwork cells trained in batches, with every rewrite on, against the plain loop."""

import numpy as np
import pytest
import reference
from scipy.special import log_softmax
from tiny import LABELS, after_training, random_examples, tiny_network

from theano_cwrnn.training.engine import Engine

# Whole registers of units are idle at this size, so the kernels really skip some.
# The loss is divided by the size of a full batch, which keeps Adam from clipping the gradient.
SIZES = {"recipe": "tuned", "hidden": 72, "periods": (1, 2, 4), "lr": 0.01, "batch": 1024}
NO_NOISE = {"dropout": 0, "drop_rate": 0}


def loss(weights, sentences, settings):
    total = 0
    columns = (sentences.cut(sentences.columns[name]) for name in ("features", "labels", "intents"))
    for features, labels, intents in zip(*columns, strict=True):
        scores, by_intent = reference.tuned_scores(weights, features, settings, LABELS, None)
        total -= np.log(reference.crf_paths(scores, weights["transitions"], LABELS)[tuple(labels)])
        if intents[0] >= 0:
            total -= settings.intent_weight * len(labels) * log_softmax(by_intent)[intents[0]]
    return total


@pytest.mark.parametrize("sentences", [1, 5, 16])
@pytest.mark.parametrize(
    "model", ["bi-cwrnn", "hybrid-cwrnn", "deep-cwrnn", "conv-cwrnn", "clocked-gru"]
)
def test_a_batch_has_the_loss_and_the_gradient_of_its_sentences(model, sentences):
    network, rng = tiny_network(model, **SIZES, **NO_NOISE), np.random.default_rng(0)
    batch, settings = random_examples(*[5] * sentences), network.settings
    before = {
        name: array + rng.uniform(-0.1, 0.1, array.shape).astype("f")
        for name, array in network.initial_weights(rng).items()
    }
    engine = Engine(network)
    losses, after = after_training(engine, batch.grouped(sentences)[0], engine.first_state(before))
    assert losses.sum() == pytest.approx(loss(before, batch, settings), rel=1e-5)

    for name in sorted(before.keys() - {"E"}):
        gradient = 10 * settings.batch * after[f"mean/{name}"]  # Adam's first mean is a tenth
        direction = rng.choice([-1.0, 1.0], gradient.shape)
        ahead, behind = (
            loss(before | {name: before[name] + step * direction}, batch, settings)
            for step in (1e-6, -1e-6)
        )
        slope, size = (ahead - behind) / 2e-6, float(np.linalg.norm(gradient))
        assert (gradient * direction).sum() == pytest.approx(slope, abs=1e-3 * size + 1e-7), name
