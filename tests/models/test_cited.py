"""Table 5.10's systems and their twins, as their papers train them, against plain loops."""

import cited_reference
import numpy as np
import pytest
from cited_reference import Example
from numpy.testing import assert_allclose, assert_array_equal
from tiny import CITED, after_training, paper_engine, random_examples, random_weights, tiny_network

from theano_cwrnn import Settings, UserError
from theano_cwrnn.inference.encoding import Encoded
from theano_cwrnn.layers.margins import Ranking
from theano_cwrnn.training.engine import Engine

# A CRF's reference tries every labelling, so sentences are short.
LENGTHS = (5, 1, 5, 2, 4, 5)


@pytest.fixture(scope="module", params=[*CITED, "hybrid", "hybrid-cwrnn"])
def engine(request):
    return paper_engine(request.param)


def examples(sentences):
    columns = [sentences.cut(sentences.columns[n]) for n in ("words", "labels", "intents", "parse")]
    return [
        Example(words, labels, intents[0], parse[:, 0] + np.arange(len(words)))
        for words, labels, intents, parse in zip(*columns, strict=True)
    ]


def truths(weights, sentences, settings):
    w, plain = {n: np.float64(a) for n, a in weights.items()}, cited_reference.of(settings.model)
    return [plain(w, example, settings) for example in examples(sentences)]


def gradient_taken(settings, before, after, name):
    """As the optimiser's state shows it after a first step."""
    step = before[name] - after[name]
    if settings.optimiser == "sgd":
        return step / settings.lr
    if settings.optimiser == "dense-adam":
        return after[f"mean/{name}"] / 0.1
    share = {"adagrad": 1, "adadelta": 0.05}[settings.optimiser]
    return np.sign(step) * np.sqrt(after[f"square/{name}"] / share)


def check_a_step(engine, sentences, before):
    settings, rng = engine.network.settings, np.random.default_rng(3)

    def loss(weights):
        return sum(loss for loss, _ in truths(weights, sentences, settings))

    steps = sentences.grouped(settings.batch)[0]
    losses, after = after_training(engine, steps, engine.first_state(before))
    assert len(steps.spans) == 1
    divisor = len(losses) if settings.read_as.mean_loss else settings.batch
    assert losses.sum() == pytest.approx(loss(before), rel=2e-5)
    for name, parameter in engine.network.parameters.items():
        if parameter.kind == "frozen":
            assert_array_equal(after[name], before[name])
            continue
        gradient = gradient_taken(settings, before, after, name) * divisor
        assert np.abs(gradient).max() > 1e-7, f"{name} does not affect the loss"
        for direction in rng.normal(size=(2, *parameter.shape)):
            up, down = (loss(before | {name: before[name] + h * direction}) for h in (1e-6, -1e-6))
            expected = pytest.approx((up - down) / 2e-6, rel=1e-3, abs=1e-4)
            assert (gradient * direction).sum() == expected, name


def test_a_step_has_the_plain_loss_and_follows_finite_differences(engine):
    batch = min(engine.network.settings.batch, 3)
    sentences = random_examples(*[5] * batch)
    sentences.columns["intents"][-5:] = 1
    check_a_step(engine, sentences, random_weights(engine.network))


def test_tagging_gives_the_plain_labels_and_is_not_given_the_gold_ones(engine):
    check_tagging(engine)


@pytest.mark.parametrize("model", ["svm", "k-san", "attention", "joint-attention"])
def test_so_it_does_with_a_window_of_one_word_which_has_a_faster_way(model):
    check_tagging(paper_engine(model, window=1))


def check_tagging(engine):
    sentences, weights = random_examples(*LENGTHS), random_weights(engine.network)
    # With no biases and strong weights, the words decide the labels.
    is_bias = {
        n: p.kind == "bias" and len(p.shape) == 1 for n, p in engine.network.parameters.items()
    }
    weights = {n: (0.1 if is_bias[n] else 4) * array for n, array in weights.items()}
    expected = np.concatenate([y for _, y in truths(weights, sentences, engine.network.settings)])
    assert len(set(expected)) > 1
    del sentences.columns["labels"], sentences.columns["intents"]
    sentences.columns["features"] = sentences.columns["words"][:, None].copy()  # no spelling
    assert_array_equal(engine.tag([weights], sentences), expected)
    assert_array_equal(engine.read([weights], sentences).labels, expected)


@pytest.mark.parametrize("model", ["rsvm", "cnn-tricrf", "linear-crf"])
@pytest.mark.parametrize("seed", range(5))
def test_a_structured_loss_is_that_of_trying_every_labelling(model, seed):
    """Gold labels that are the model's own best make the RSVM look for the second best."""
    engine, sentences = paper_engine(model, lr=1e-30), random_examples(*LENGTHS)
    weights = random_weights(engine.network, seed)
    own = engine.tag([weights], sentences).astype(np.int32)
    for labels in (sentences.columns["labels"], own):
        given = Encoded(sentences.columns | {"labels": labels}, sentences.spans)
        losses, _ = after_training(engine, given, engine.first_state(weights))
        expected = [loss for loss, _ in truths(weights, given, engine.network.settings)]
        assert_allclose(list(map(np.sum, given.cut(losses))), expected, atol=5e-5)


def test_a_sentence_that_meets_the_margin_changes_no_weight_of_the_rsvm():
    engine, sentence = paper_engine("rsvm"), random_examples(5)
    before = {name: 4 * array for name, array in random_weights(engine.network).items()}
    before["bo"][0] = 50
    sentence.columns["labels"][:] = 0
    losses, after = after_training(engine, sentence, engine.first_state(before))
    assert not losses.any()
    assert all(np.array_equal(after[name], before[name]) for name in before)


def test_the_triangular_crf_gives_the_intent_of_the_best_pair():
    engine, sentences = paper_engine("cnn-tricrf"), random_examples(*LENGTHS)
    weights = random_weights(engine.network, 1)
    weights |= {"bi": 0 * weights["bi"], "Wi": 4 * weights["Wi"]}
    totals = [
        cited_reference.tricrf_totals(weights, example, engine.network.settings)[1]
        for example in examples(sentences)
    ]
    expected = [each.max(axis=1).argmax() for each in totals]
    assert len(set(expected)) > 1
    assert_array_equal(engine.read([weights], sentences).intent_scores.argmax(axis=1), expected)


def test_sampled_feedback_can_train_on_its_own_labels_alone():
    engine = paper_engine("rnn-sop", gold_share=0.0)
    check_a_step(engine, random_examples(5), random_weights(engine.network))


def test_sampled_feedback_gives_the_gold_label_as_often_as_asked():
    """In a sentence of two words, the second's loss shows which label it was given."""
    sentences = random_examples(*[2] * 2000)
    engines = [paper_engine("rnn-sop", gold_share=share, lr=1e-30) for share in (0.0, 0.8, 1.0)]
    own, mixed, gold = (after_training(engine, sentences)[0][1::2] for engine in engines)
    assert np.all((mixed == own) | (mixed == gold))
    assert np.mean((mixed == gold)[own != gold]) == pytest.approx(0.8, abs=0.04)


def test_a_linear_model_keeps_its_bias_with_a_window_of_one_word():
    engine = paper_engine("svm", window=1)
    weights = random_weights(engine.network) | {"bias": np.float32([0, 0, 0, 9, 0])}
    assert set(engine.read([weights], random_examples(9)).labels) == {3}


def test_a_vote_goes_to_the_commonest_label_and_a_tie_to_the_likeliest():
    sure, unsure, other = np.log([[0.98, 0.01, 0.01], [0.3, 0.4, 0.3], [0.3, 0.3, 0.4]])
    members = np.float32([[sure, unsure], [unsure, sure], [unsure, other]])
    assert Ranking().combine(members).argmax(axis=1).tolist() == [1, 0]


@pytest.mark.parametrize("model", ["attention", "joint-attention"])
def test_attention_refuses_a_sentence_that_would_take_too_much_memory(model):
    engine = Engine(tiny_network(model))
    with pytest.raises(UserError, match=r"251 words.*at most 250"):
        engine.tag([random_weights(engine.network)], random_examples(3, 251))


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        ("rsvm", {"window": 1}, "neighbours"),
        ("bi-cnn", {"window": 3}, "at most the window"),
        ("k-san", {"swap_rate": 0.4}, "another parse"),
        ("cnn-tricrf", {"intent_weight": 0}, "part of the CRF"),
        ("hybrid", {"update": "word"}, "--no-crf"),
        ("rnn-em", {"l2": 1e-4}, "It is for sgd"),
        ("svm", {"hidden": 10}, "svm has no setting hidden"),
    ],
)
def test_settings_that_a_system_cannot_follow_are_refused(model, options, message):
    with pytest.raises(UserError, match=message):
        Settings(model, **options)
