"""Whether a trained model is worth keeping."""

import math

import numpy as np

from theano_cwrnn.errors import LearnedNothingError
from theano_cwrnn.inference.members import unstack
from theano_cwrnn.network import Weights
from theano_cwrnn.training.learner import Learner
from theano_cwrnn.training.validation import ScoringSet

SENTENCES_SCORED = 1000
LEAST_F1 = 5.0  # on sentences that it was trained on, where a sound model passes 80


def require_learning(learner: Learner, weights: Weights) -> None:
    """Judged on training sentences, as a few validation ones may fairly all be missed."""
    has_intents = len(learner.vocabulary.intents) > 1
    labelled = [s for s in learner.sentences if s.has_slots or (has_intents and s.intent)]
    step = math.ceil(len(labelled) / SENTENCES_SCORED)
    sample = ScoringSet(labelled[::step], learner.vocabulary)
    f1, accuracy, _ = sample.score(learner.engine, unstack(weights))
    if f1 >= LEAST_F1:
        return
    findings = [f"its F1 is {f1:.2f}"] if sample.chunks else []
    if accuracy is not None:
        if round(accuracy / 100 * len(sample.intents)) > np.bincount(sample.intents).max():
            return
        findings.append("it does no better than to give all the commonest intent")
    raise LearnedNothingError(" and ".join(findings), learner.settings.lr)
