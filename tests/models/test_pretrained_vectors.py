"""A network with frozen vectors, against the plain loop given each word's vector as its own row."""

import numpy as np
import pytest
import reference
from numpy.testing import assert_allclose
from tiny import LABELS, TASK, after_training, python_mode, random_examples, random_weights

from theano_cwrnn.layers.embeddings import FrozenVectors
from theano_cwrnn.network import Network
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.engine import Engine

RNG = np.random.default_rng(0)
TABLE = np.vstack([RNG.integers(-9, 9, (6, 3)), np.zeros(3)]).astype("f")
SENTENCE = random_examples(4)
SENTENCE.columns["features"] = np.hstack(
    [SENTENCE.columns["features"], np.int32([[0, 1], [2, -1], [-1, -1], [5, 5]])]
)


def paths(weights, settings):
    features = SENTENCE.columns["features"]
    summed = TABLE[features[:, -2:]].sum(axis=1).astype(float)
    vectors = 2 * summed / np.linalg.norm(summed, axis=1, keepdims=True).clip(1e-9)
    rows = weights["E"][features[:, :-2]].sum(axis=1) + vectors @ weights["Wv"]
    own = weights | {"E": np.vstack([rows, weights["E"][-1] * 3])}
    scores, _ = reference.tuned_scores(own, np.arange(4)[:, None], settings, LABELS, None)
    return reference.crf_paths(scores, weights["transitions"], LABELS)


@pytest.mark.parametrize("window", [1, 3])
def test_tagging_and_the_projections_gradient(window):
    settings = Settings(hidden=3, embedding=2, dropout=0, window=window)
    network = Network(settings, TASK, FrozenVectors(TABLE, columns=2, length=2))
    weights, gold = random_weights(network), tuple(SENTENCE.columns["labels"])
    with python_mode():
        engine = Engine(network, rewrites=False)
        read = engine.read([network.tagging_weights(weights)], SENTENCE)
        _, after = after_training(engine, SENTENCE.grouped(1)[0], engine.first_state(weights))
    truth = paths(weights, settings)
    assert tuple(read.labels) == max(truth, key=truth.get)
    first = sum(chance for path, chance in truth.items() if path[0] == read.labels[0])
    assert read.confidences[0] == pytest.approx(first, abs=1e-5)
    gradients = reference.finite_differences(
        lambda own: -np.log(paths(weights | own, settings)[gold]) / settings.batch,
        {"Wv": weights["Wv"]},
    )
    assert np.abs(gradients["Wv"]).max() > 1e-3
    assert_allclose(10 * after["mean/Wv"], gradients["Wv"], atol=1e-5)
