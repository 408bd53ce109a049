"""The CNN-CRF and the attention encoder-decoder, against plain loops written from their papers."""

import numpy as np
import pytest
import reference
from numpy.testing import assert_allclose
from scipy.special import expit, log_softmax, softmax
from tiny import LABELS, after_training, random_examples, random_weights, tiny_network

from theano_cwrnn import UserError
from theano_cwrnn.training.engine import Engine


def windows(w, words, settings):
    edge = [-1] * (settings.window // 2)
    return reference.windows(w["E"][[*edge, *words, *edge]], settings.window)


def cnn_crf(w, words, settings, gold):
    """The loss of the gold labels, and the likeliest labels."""
    h = np.maximum(windows(w, words, settings) @ w["W"] + w["b"], 0)
    paths = reference.crf_paths(h @ w["Wo"] + w["bo"], w["transitions"], LABELS)
    return -np.log(paths[tuple(gold)]), max(paths, key=paths.get)


def lstm_step(w, x, h, c):
    admit, forget, candidate, show = (x @ w["W"] + h @ w["U"] + w["b"]).reshape(4, -1)
    c = expit(forget) * c + expit(admit) * np.tanh(candidate)
    return expit(show) * np.tanh(c), c


def lstm(w, x):
    states = [(w["h0"], w["c0"])]
    for word in x:
        states.append(lstm_step(w, word, *states[-1]))
    return np.array([h for h, _ in states[1:]])


def attention(w, words, settings, gold):
    """The loss of the gold labels, and the labels that greedy decoding gives."""
    x, d = windows(w, words, settings), reference.layer(w, "head.")
    backward = lstm(reference.layer(w, "backward."), x[::-1])[::-1]
    encoded = np.hstack([lstm(w, x), backward])

    def decode(choose):
        s, c, label = backward[0], np.zeros(settings.hidden), 0
        for t, h in enumerate(encoded):
            energies = [np.tanh(other @ d["Wk"] + s @ d["Wq"]) @ d["v"] for other in encoded]
            s, c = lstm_step(d, np.r_[h, d["L"][label], softmax(energies) @ encoded], s, c)
            logs = log_softmax(s @ d["Wo"] + d["bo"])
            label = choose(t, logs)
            yield label, -logs[label]

    loss = sum(loss for _, loss in decode(lambda t, _: gold[t]))
    return loss, tuple(label for label, _ in decode(lambda _, logs: logs.argmax()))


REFERENCES = {"cnn-crf": cnn_crf, "attention": attention}


@pytest.fixture(scope="module", params=[(m, b) for m in REFERENCES for b in (1, 3)], ids=str)
def engine(request):
    model, batch = request.param
    return Engine(tiny_network(model, hidden=3, embedding=2, batch=batch))


def truths(weights, sentences, settings):
    columns = (sentences.cut(sentences.columns[name]) for name in ("words", "labels"))
    w, plain = {n: np.float64(a) for n, a in weights.items()}, REFERENCES[settings.model]
    return [plain(w, words, settings, gold) for words, gold in zip(*columns, strict=True)]


def test_a_step_has_the_plain_loss_and_follows_finite_differences(engine):
    settings, before = engine.network.settings, random_weights(engine.network)
    sentences = random_examples(*[4] * settings.batch)

    def mean_loss(weights):
        return sum(loss for loss, _ in truths(weights, sentences, settings)) / (4 * settings.batch)

    losses, after = after_training(engine, sentences.grouped(settings.batch)[0])
    assert losses.mean() == pytest.approx(mean_loss(before), rel=1e-5)
    for name, gradient in reference.finite_differences(mean_loss, before).items():
        expected = before[name] - settings.lr * gradient
        if name == "E":
            expected /= np.linalg.norm(expected, axis=1, keepdims=True)
        assert np.abs(gradient).max() > 1e-6, f"{name} does not affect the loss"
        assert_allclose(after[name], expected, atol=2e-6, err_msg=name)


def test_tagging_gives_the_plain_labels_and_is_not_given_the_gold_ones(engine):
    sentences = random_examples(4, 1, 4, 2, 5, 4)
    weights = engine.network.initial_weights(np.random.default_rng(0))
    weights = {name: 8 * array for name, array in weights.items()}  # no bias to decide every label
    expected = [labels for _, labels in truths(weights, sentences, engine.network.settings)]
    assert len({label for labels in expected for label in labels}) > 1
    del sentences.columns["labels"]
    for tagged in (engine.tag([weights], sentences), engine.read([weights] * 2, sentences).labels):
        assert list(map(tuple, sentences.cut(tagged))) == expected


def test_attention_refuses_a_sentence_that_would_take_too_much_memory():
    engine = Engine(tiny_network("attention"))
    with pytest.raises(UserError, match=r"251 words.*at most 250"):
        engine.tag([random_weights(engine.network)], random_examples(3, 251))
