"""Keywords, novelty, calibration and thresholds, each against plain arithmetic."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from theano_cwrnn.corpus.keywords import Keywords
from theano_cwrnn.inference.calibration import Prior, most_likely_weights
from theano_cwrnn.inference.phrasings import Phrasings
from theano_cwrnn.inference.tagged import Prediction, chunks
from theano_cwrnn.inference.thresholds import Answer, AtThreshold, Confidences, calibration_error

NEW = -2  # the code of an unknown word


def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-12)


def test_keywords_give_the_cosine_with_each_intents_mean_tf_idf_vector():
    rng = np.random.default_rng(0)
    train, test, intents = rng.random((30, 9)) < 0.3, rng.random((6, 9)) < 0.3, np.arange(30) % 4
    test[-1] = False
    idf = 1 + np.log(31 / (1 + train.sum(axis=0)))
    means = unit(np.array([unit(train * idf)[intents == i].mean(axis=0) for i in range(4)]))
    twice = [np.tile(each, 2) for each in np.nonzero(test)]
    found = Keywords.fit(*np.nonzero(train), intents, 1).likeness(*twice, len(test))
    assert found == pytest.approx(unit(test * idf) @ means.T, abs=1e-6)


def test_novelty_counts_new_words_and_new_pairs_of_the_frame():
    city = [("city", 1, 2)]
    phrasings = Phrasings.fit([([1, 5], city), ([1, 6], city), ([1, 5, 6], [("city", 1, 3)])])
    assert phrasings.usual == 0
    assert phrasings.novelty([1, NEW, 5], [("city", 1, 3)]) == (1 / 6, 1 / 3, [(0.5, 0)])
    assert phrasings.novelty([5, 1], [("city", 0, 1)]) == (0.5, 0.5, [(0, 1)])
    assert phrasings.novelty([NEW, NEW], []).of_sentence == 1
    assert [phrasings.trust(n, 1) for n in (0, 0.5, 1)] == pytest.approx([1, 0.36, 0.04])


def test_a_varied_corpus_doubts_only_nonsense_and_repeats_do_not_make_it_less_varied():
    phrasings = Phrasings.fit([([word], []) for word in range(20)] * 5)
    assert [phrasings.trust(n, 0.75) for n in (0.7, 1)] == pytest.approx([1, 0.25])


@pytest.mark.parametrize(("rows", "shift"), [(0, 0), (20, 0), (3000, 0), (3000, 30), (3000, -30)])
def test_the_weights_are_the_most_probable_ones(rows, shift):
    rng, (means, sds) = np.random.default_rng(0), np.array([[0.5, 0.9], [0.4, 0.1]])
    x = np.column_stack([np.ones(rows), rng.normal(6, 4, rows)])
    right = rng.random(rows) < expit(x @ [-1, 0.2] + shift)

    def cost(w):
        return (((w - means) / sds) ** 2).sum() / 2 - log_expit((2 * right - 1) * (x @ w)).sum()

    found = most_likely_weights(np.column_stack([x, right]).tolist(), list(map(Prior, means, sds)))
    assert found == pytest.approx(minimize(cost, means).x, abs=1e-3)


def test_coverage_precision_and_calibration_error():
    answers = [Answer(1.0, True), Answer(0.9, False), Answer(0.25, True), Answer(0.25, False)]
    assert calibration_error(answers) == pytest.approx((0.9 + 0.5) / 4)
    confidences = Confidences(answers[:3], [], [None, 0.2, 0.9, 0.95])
    assert confidences.at(0.9) == AtThreshold(0.9, 200 / 3, 50, None, None, 50)


def test_declining_leaves_the_other_chunks_whole_in_their_scheme():
    prediction = Prediction(["I-a", "B-a", "I-a", "I-b"], [0.2, 0.9, 0.8, 0.5], "go", 0.4)
    kept = prediction.declining(0.5, "IOB1")
    assert (kept.labels, kept.intent) == (("O", "I-a", "I-a", "I-b"), None)
    assert [chunk[:3] for chunk in kept.scored_chunks] == chunks(kept.labels)
