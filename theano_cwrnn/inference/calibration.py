"""From a network's own probabilities to the chance that a span or an intent is right.

That chance is a logistic regression on some evidence, times `Phrasings.trust`. A small corpus has
few held-out predictions to fit it on, so they only move the weights from a prior.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.vocabulary import Vocabulary
from theano_cwrnn.inference.encoding import Encoded
from theano_cwrnn.inference.phrasings import Phrasings, word_codes
from theano_cwrnn.inference.tagged import Prediction, ScoredChunk, chunks

Row = tuple[float, ...]


class Prior(NamedTuple):
    """A weight's mean and standard deviation, before any held-out prediction is seen."""

    mean: float
    sd: float


# The means were fitted on samples of six corpora's training splits; see docs/confidence.rst.
SPAN_PRIORS = {
    "constant": Prior(0.08, 0.4),
    "log-odds of the span's weakest label": Prior(0.29, 0.05),
    "log-odds of the sentence's weakest label": Prior(0.08, 0.07),
    "share of the span's words that are new": Prior(-0.61, 0.5),
    "share of the two pairs at its edges that are new": Prior(-0.74, 0.7),
    "novelty of the sentence": Prior(-1.23, 0.7),
    "pretrained": Prior(-0.39, 0.01),
}
INTENT_PRIORS = {
    "constant": Prior(-0.26, 0.5),
    "log-odds of the intent": Prior(0.31, 0.05),
    "novelty of the sentence": Prior(-1.53, 0.8),
    "pretrained": Prior(0.57, 0.01),
}
# Names stand among many new words, but a command that is half new is often out of scope.
MOST_USUAL_FOR_SPANS, MOST_USUAL_FOR_INTENTS = 0.75, 0.45
_NEWTON_STEPS = 25


class Evidence(NamedTuple):
    """On one sentence. A row has a number for each of the priors, in their order."""

    spans: dict[tuple[str, int, int], Row]
    intent: Row
    strangeness: float


@dataclass(frozen=True)
class Calibration:
    """It changes no label and no intent."""

    phrasings: Phrasings
    span_weights: Sequence[float] = tuple(prior.mean for prior in SPAN_PRIORS.values())
    intent_weights: Sequence[float] = tuple(prior.mean for prior in INTENT_PRIORS.values())

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> "Calibration":
        return cls(**{**saved, "phrasings": Phrasings(**saved["phrasings"])})

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def applied(
        self, predictions: Sequence[Prediction], sentences: Encoded, vocabulary: Vocabulary
    ) -> list[Prediction]:
        """The network's own predictions, with calibrated confidences."""
        calibrated = []
        evidence = self._evidence(predictions, sentences, vocabulary)
        for own, (spans, intent, strangeness) in zip(predictions, evidence, strict=True):
            trust = self.phrasings.trust(strangeness, MOST_USUAL_FOR_SPANS)
            scored = [
                ScoredChunk(*chunk, trust * _logistic(self.span_weights, row))
                for chunk, row in spans.items()
            ]
            trust = self.phrasings.trust(strangeness, MOST_USUAL_FOR_INTENTS)
            sure = trust * _logistic(self.intent_weights, intent) if own.intent else None
            calibrated.append(Prediction(own.labels, own.confidences, own.intent, sure, scored))
        return calibrated

    def fitted(
        self,
        predictions: Sequence[Prediction],
        sentences: Encoded,
        vocabulary: Vocabulary,
        truth: Sequence[Sentence],
    ) -> "Calibration":
        """With the weights that best explain which of these held-out predictions were right."""
        spans, intents = [], []
        evidence = self._evidence(predictions, sentences, vocabulary)
        for own, found, sentence in zip(predictions, evidence, truth, strict=True):
            gold = set(chunks(sentence.labels))
            spans += [(*row, chunk in gold) for chunk, row in found.spans.items()]
            if own.intent and sentence.intent:
                intents.append((*found.intent, own.intent == sentence.intent))
        return replace(
            self,
            span_weights=most_likely_weights(spans, [*SPAN_PRIORS.values()]),
            intent_weights=most_likely_weights(intents, [*INTENT_PRIORS.values()]),
        )

    def _evidence(
        self, predictions: Sequence[Prediction], sentences: Encoded, vocabulary: Vocabulary
    ) -> Iterator[Evidence]:
        pretrained = bool(vocabulary.pretrained)
        for own, words in zip(predictions, word_codes(sentences, vocabulary), strict=True):
            if not words:
                yield Evidence({}, (), 0)
                continue
            found, weakest = chunks(own.labels), _log_odds(min(own.confidences))
            novelty, strangeness, of_spans = self.phrasings.novelty(words, found)
            spans: dict[tuple[str, int, int], Row] = {}
            for chunk, new in zip(found, of_spans, strict=True):
                odds = _log_odds(min(own.confidences[chunk[1] : chunk[2]]))
                spans[chunk] = 1, odds, weakest, *new, novelty, pretrained
            intent = 1, _log_odds(own.intent_confidence or 0, 1e-9), novelty, pretrained
            yield Evidence(spans, intent, strangeness)


def most_likely_weights(rows: Sequence[Row], priors: Sequence[Prior]) -> list[float]:
    """Logistic regression under normal priors. Each row ends in whether it was right."""
    table = np.array(rows, np.float64).reshape(-1, len(priors) + 1)
    x, right, (means, sds) = table[:, :-1], table[:, -1], np.array(priors).T

    def cost(weights: Any) -> float:
        z = x @ weights
        return float(
            (np.logaddexp(0, z) - right * z).sum() + (((weights - means) / sds) ** 2).sum() / 2
        )

    weights = means
    for _ in range(_NEWTON_STEPS):
        p = np.exp(-np.logaddexp(0, -x @ weights))
        gradient = x.T @ (p - right) + (weights - means) / sds**2
        step = np.linalg.solve((x.T * p * (1 - p)) @ x + np.diag(sds**-2), gradient)
        weights = min(
            (weights - step / 4**k for k in range(4)), key=cost
        )  # a whole one can overshoot
    return [round(weight, 6) for weight in weights.tolist()]


def _log_odds(p: float, resolution: float = 1e-6) -> float:
    """The default ``resolution`` is what float32 has near 1."""
    return math.log(max(p, 1e-4) / max(1 - p, resolution))


def _logistic(weights: Sequence[float], row: Row) -> float:
    return 1 / (1 + math.exp(-sum(map(mul, weights, row))))
