"""The tuned recipe's graphs against a plain loop that takes one sentence at a time."""

import numpy as np
import pytest
import reference
from numpy.testing import assert_allclose
from scipy.special import log_softmax, softmax
from tiny import LABELS, after_training, python_mode, random_examples, random_weights, tiny_network

from theano_cwrnn.backend.compiling import compile_graph
from theano_cwrnn.network.distinct_words import WORDS_A_SPAN, ByDistinctWords
from theano_cwrnn.network.graphs import scoring_graph
from theano_cwrnn.recipes.optimisers import EMBEDDING_LR_RATIO
from theano_cwrnn.training.engine import Engine

SIZES = {"recipe": "tuned", "hidden": 3, "embedding": 2, "lr": 0.01, "dropout": 0, "drop_rate": 0}
BATCH = random_examples(3, 3, 3)
OTHER_CELLS = ["conv-cwrnn", "deep-cwrnn", "hybrid-cwrnn", "dialog-bi-gru", "lstm"]


@pytest.fixture(scope="module", params=["bi-gru", *OTHER_CELLS])
def engine(request):
    """The default is compiled as for users. The library's Python mode spares the others that."""
    network = tiny_network(request.param, **SIZES)
    if request.param not in OTHER_CELLS:
        return Engine(network)
    with python_mode():
        engine = Engine(network, rewrites=False)
        engine.compile()
    return engine


def each_sentence(weights, settings, sentences=BATCH):
    """Its paths' probabilities, its intent scores, and the right answers."""
    names = ("features", "history", "labels", "intents")
    columns = (sentences.cut(sentences.columns[name]) for name in names)
    for features, history, labels, intents in zip(*columns, strict=True):
        scores, by_intent = reference.tuned_scores(weights, features, settings, LABELS, history)
        paths = reference.crf_paths(scores, weights["transitions"], LABELS)
        yield paths, by_intent, tuple(labels), intents[0]


def loss(weights, settings):
    total = 0
    for paths, by_intent, labels, intent in each_sentence(weights, settings):
        total -= np.log(paths[labels])
        if intent >= 0:
            total -= settings.intent_weight * len(labels) * log_softmax(by_intent)[intent]
    return total


def step(engine, state):
    return after_training(engine, BATCH.grouped(3)[0], state)


def test_a_batchs_loss_and_gradient_are_those_of_its_sentences(engine):
    before, settings = random_weights(engine.network), engine.network.settings
    losses, after = step(engine, engine.first_state(before))
    assert losses.sum() == pytest.approx(loss(before, settings), rel=1e-5)
    gradients = reference.finite_differences(lambda w: loss(w, settings) / settings.batch, before)
    for name in before.keys() - {"E"}:
        assert np.abs(gradients[name]).max() > 1e-5, f"{name} does not affect the loss"
        assert_allclose(10 * after[f"mean/{name}"], gradients[name], atol=1e-5, err_msg=name)
    # Adagrad's first step has one size for every row, however many words share it.
    squares = (gradients["E"] ** 2).mean(axis=1, keepdims=True)
    steps = EMBEDDING_LR_RATIO * settings.lr * gradients["E"] / np.sqrt(squares + 1e-8)
    assert_allclose(after["E"][:-1], (before["E"] - steps)[:-1], atol=1e-4)
    assert np.array_equal(after["E"][-1], before["E"][-1]), "the padding row moved"


def assert_as_the_reference(read, sentences, truth):
    rows = zip(sentences.spans, read.intent_scores, truth, strict=True)
    for (start, end), scores, (paths, by_intent, _, _) in rows:
        assert tuple(read.labels[start:end]) == max(paths, key=paths.get)
        assert_allclose(softmax(scores), softmax(by_intent), atol=1e-5)


def test_tagging_gives_the_likeliest_path_and_intent(engine):
    weights, sentences = random_weights(engine.network), random_examples(4, 1, 4, 2, 4)
    read = engine.read([engine.network.tagging_weights(weights)], sentences)
    truth = each_sentence(weights, engine.network.settings, sentences)
    assert_as_the_reference(read, sentences, truth)


@pytest.mark.parametrize("model", ["bi-gru", "dialog-bi-cwrnn", "deep-cwrnn", "hybrid-cwrnn"])
def test_a_window_of_one_word_gives_the_likeliest_path_too(model):
    network = tiny_network(model, **SIZES, window=1)
    weights, sentences = random_weights(network), random_examples(4, 1, 4, 2, 4)
    sentences.columns["features"][5:8] = sentences.columns["features"][:3]
    with python_mode():
        engine = Engine(network, rewrites=False)
        read = engine.read([network.tagging_weights(weights)], sentences)
    assert isinstance(engine.scoring, ByDistinctWords)
    truth = each_sentence(weights, network.settings, sentences)
    assert_as_the_reference(read, sentences, truth)


def test_many_distinct_words_are_each_read_once_and_score_as_if_read_in_place():
    network, sentences = tiny_network("bi-gru", **SIZES, window=1), random_examples(150, 3, 150)
    groups, read = sentences.batched[0], []
    arrays = network.constants | network.tagging_weights(random_weights(network)) | groups.columns
    halves = Engine(network).scoring

    def first(spans, given):
        read.extend(map(tuple, given["features"]))
        return halves.first(spans, given)

    ours = ByDistinctWords(first, halves.second, halves.tables)(groups.spans, arrays)
    assert sorted(read) == sorted(set(map(tuple, groups.columns["features"])))
    assert len(halves.tables) == 4, "each direction looks up its gates' and its candidate's drives"
    assert WORDS_A_SPAN < len(read) < 303
    in_place = compile_graph(scoring_graph(network))(groups.spans, arrays)
    for found, expected in zip(ours, in_place, strict=True):
        assert_allclose(found, expected, atol=1e-6)


def test_adam_steps_as_published_on_a_gradient_cut_down_to_length_five():
    engine = Engine(tiny_network("bi-gru", **SIZES, batch=2))
    start = random_weights(engine.network)
    start["Wo"] *= 10  # so that the gradient is long
    states = [engine.first_state(start)]
    for _ in range(3):
        states.append(step(engine, states[-1])[1])
    gradients = {}
    for name in start.keys() - {"E"}:
        means = np.array([state[f"mean/{name}"] for state in states], np.float64)
        gradients[name] = 10 * (means[1:] - 0.9 * means[:-1])
        assert_allclose(
            states[-1][name], reference.adam(start[name], gradients[name], 0.01), atol=2e-4
        )
    assert sum((each[0] ** 2).sum() for each in gradients.values()) == pytest.approx(25, rel=1e-4)


def test_an_ensemble_decodes_the_mean_of_its_members_scores():
    network = tiny_network("bi-gru", **SIZES)
    first, sentence = random_weights(network), random_examples(5)
    members = [first, {name: np.flip(array).copy() for name, array in first.items()}]
    features = sentence.columns["features"]
    scores = [
        reference.tuned_scores(w, features, network.settings, LABELS, None)[0] for w in members
    ]
    transitions = np.mean([weights["transitions"] for weights in members], axis=0)
    paths = reference.crf_paths(np.mean(scores, axis=0), transitions, LABELS)
    read = Engine(network).read(list(map(network.tagging_weights, members)), sentence)
    assert tuple(read.labels) == max(paths, key=paths.get)
    agreeing = [chance for path, chance in paths.items() if path[0] == read.labels[0]]
    assert read.confidences[0] == pytest.approx(sum(agreeing), abs=1e-5)
