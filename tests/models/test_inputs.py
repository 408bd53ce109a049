import numpy as np
import pytest
import reference
from numpy.testing import assert_allclose, assert_array_equal
from tiny import after_training, random_sentences, random_weights, tiny_network

from theano_cwrnn.backend import symbol
from theano_cwrnn.backend.library import graph_inputs, theano
from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.layers.dropping import drop_connections
from theano_cwrnn.layers.inputs import context_windows, pad
from theano_cwrnn.training.engine import Engine


def evaluate(expression, **values):
    """With the library alone, and no compiler."""
    inputs = [variable for variable in graph_inputs([expression]) if variable.name in values]
    function = theano.function(inputs, expression, mode="FAST_COMPILE")
    return function(*(values[variable.name] for variable in inputs))


def mask(name, shape, keep, seed):
    weight = symbol(name, len(shape))
    dropped_out = drop_connections(weight, symbol("keep", 0), symbol("seed", 0, "uint32"))
    values = {name: np.ones(shape, "f"), "keep": np.float32(keep), "seed": np.uint32(seed)}
    return evaluate(dropped_out, **values)


def test_table_5_6_comes_out_of_the_data(real_files):
    real_files("atis/atis.fold0*")
    ids = load_corpus("atis").vocabulary.word_ids(["from", "montreal", "to", "las", "vegas"])
    words, window = symbol("words", 1, "int32"), symbol("window", 0, "int64")
    windows = context_windows(pad(words, window)[:, None], window)
    assert evaluate(windows, words=ids, window=3).tolist() == [
        [-1, 208, 319],
        [208, 319, 502],
        [319, 502, 260],
        [502, 260, 539],
        [260, 539, -1],
    ]


@pytest.mark.parametrize("keep", [0.5, 0.8])
def test_dropconnect_masks_look_like_independent_draws(keep):
    first, shape = mask("W", (300, 200), keep, 7), (300, 200)
    assert first.mean() == pytest.approx(keep, abs=0.01)
    assert first.mean(axis=0).std() == pytest.approx((keep * (1 - keep) / 300) ** 0.5, rel=0.2)
    others = [mask("W", shape, keep, 8), mask("U", shape, keep, 7), np.roll(first, 1, axis=0)]
    for other in others:
        assert abs(np.corrcoef(first.ravel(), other.ravel())[0, 1]) < 0.02


def test_a_dropconnect_step_is_a_plain_step_on_the_dropped_out_weights():
    network = tiny_network("dropconnect-cwrnn", drop_rate=0.4, drop_layers="input")
    sentence, before = random_sentences(6), random_weights(network)
    words, labels, noise, _ = sentence.columns.values()
    masks = {name: mask(name, before[name].shape, 0.6, noise[0]) for name in ("W", "b")}

    def losses(weights):
        dropped_out = weights | {name: weights[name] * masks[name] for name in masks}
        return reference.losses(dropped_out, words, labels, network.settings)

    gradients = reference.finite_differences(lambda weights: losses(weights).mean(), before)
    observed, after = after_training(Engine(network), sentence)
    assert 0 < masks["W"].mean() < 1
    assert_allclose(observed, losses(before), atol=2e-5)
    for name in set(before) - {"E"}:
        assert_allclose(after[name], before[name] - 0.5 * gradients[name], atol=1e-5)


def test_dropconnect_tags_with_the_expected_weights():
    network = tiny_network("dropconnect-cwrnn", drop_rate=0.25, drop_layers="recurrent")
    weights = random_weights(network)
    expected = network.tagging_weights(weights)
    assert_array_equal(expected["U"], 0.75 * weights["U"])
    assert_array_equal(expected["W"], weights["W"])
