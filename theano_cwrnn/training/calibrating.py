"""Fitting a trained model's confidences."""

from collections.abc import Sequence
from dataclasses import replace

from theano_cwrnn.corpus import Sentence
from theano_cwrnn.corpus.splits import not_repeating
from theano_cwrnn.inference.calibration import Calibration
from theano_cwrnn.inference.encoding import encode_inputs
from theano_cwrnn.inference.fluent import Fluent
from theano_cwrnn.inference.members import unstack
from theano_cwrnn.inference.model_file import Weights
from theano_cwrnn.inference.phrasings import Phrasings, word_codes
from theano_cwrnn.inference.predictor import predictions_of
from theano_cwrnn.inference.tagged import chunks
from theano_cwrnn.training.learner import Learner
from theano_cwrnn.training.loop import Trainer
from theano_cwrnn.training.progress import Progress


def calibrate(trainer: Trainer, progress: Progress) -> Calibration:
    """A second model has learned the validation sentences, so the scored one stands in for it."""
    saved, scored, valid = _by_priors(trainer.saved), trainer.scored, trainer.valid_sentences
    if scored.settings.refit or not not_repeating(valid, scored.sentences):
        return saved
    if not trainer.has_second_model:
        return _fitted(saved, scored, unstack(progress.best_weights), valid)
    if progress.collapsed:  # only its last weights were kept
        return saved
    stand_in = _fitted(_by_priors(scored), scored, scored.results(progress.weights), valid)
    return replace(stand_in, phrasings=saved.phrasings)


def _by_priors(learner: Learner) -> Calibration:
    words = word_codes(learner.examples, learner.vocabulary)
    spans = (chunks(sentence.labels) for sentence in learner.sentences)
    return Calibration(Phrasings.fit(zip(words, spans, strict=True)))


def _fitted(
    calibration: Calibration,
    learner: Learner,
    members: Sequence[Weights],
    valid: Sequence[Sentence],
) -> Calibration:
    vocabulary = learner.vocabulary
    valid = Fluent([sentence.words for sentence in valid], vocabulary).labelled(valid)
    encoded = encode_inputs(valid, vocabulary)
    readout = learner.engine.read(list(map(learner.network.tagging_weights, members)), encoded)
    predictions = predictions_of(readout, encoded, vocabulary)
    return calibration.fitted(predictions, encoded, vocabulary, valid)
