"""Whether a trained model is worth keeping."""

import math

import numpy as np

from theano_cwrnn.errors import LearnedNothingError
from theano_cwrnn.inference.members import unstack
from theano_cwrnn.inference.model_file import Weights
from theano_cwrnn.training.choosing import FEWEST_ANSWERS
from theano_cwrnn.training.learner import Learner
from theano_cwrnn.training.validation import ScoringSet

SENTENCES_SCORED = 1000
LEAST_F1 = 5.0  # on sentences that it was trained on, where a sound model passes 80
MOST_ERRORS = 0.9  # as a share of those that the commonest intent would make


def require_learning(learner: Learner, weights: Weights) -> None:
    """Judged on training sentences, as a few validation ones may fairly all be missed."""
    has_intents = len(learner.vocabulary.intents) > 1
    labelled = [s for s in learner.sentences if s.has_slots or (has_intents and s.intent)]
    step = math.ceil(len(labelled) / SENTENCES_SCORED)
    sample = ScoringSet(labelled[::step], learner.vocabulary)
    f1, accuracy, _ = sample.score(learner.engine, unstack(weights))
    if f1 >= LEAST_F1:
        return
    if accuracy is None or sample.chunks >= FEWEST_ANSWERS:
        raise LearnedNothingError(f"its F1 is {f1:.2f}", learner.settings.lr)
    # There are few slots or none, so the intents decide.
    commonest = 100 * np.bincount(sample.intents).max() / len(sample.intents)
    if 100 - accuracy > MOST_ERRORS * (100 - commonest):
        finding = "it does little better than to give every sentence the commonest intent"
        raise LearnedNothingError(finding, learner.settings.lr)
