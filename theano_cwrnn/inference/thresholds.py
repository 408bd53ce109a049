"""What declining below a confidence would gain and cost."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np

from theano_cwrnn.inference.evaluation import Evaluation
from theano_cwrnn.inference.tagged import chunks

THRESHOLDS = (0.0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)
BINS = 10


class Answer(NamedTuple):
    """A span or an intent that the model gave."""

    confidence: float
    right: bool


@dataclass(frozen=True)
class AtThreshold:
    """Percentages, or None where there is nothing to count.

    *Coverage* is the share of the model's answers that are kept, and *precision* the share of those
    that are right.
    """

    threshold: float
    span_coverage: float | None
    span_precision: float | None
    intent_coverage: float | None
    intent_precision: float | None
    out_of_scope_recall: float | None


@dataclass(frozen=True)
class Confidences:
    """``out_of_scope`` has, for each line that should be declined, its `Tagged.confidence`."""

    spans: Sequence[Answer]
    intents: Sequence[Answer]
    out_of_scope: Sequence[float | None] = ()

    @classmethod
    def of(cls, evaluation: Evaluation, out_of_scope: Sequence[float | None] = ()) -> "Confidences":
        spans, intents = [], []
        for sentence, found in zip(evaluation.sentences, evaluation.predictions, strict=True):
            gold = set(chunks(sentence.labels))
            spans += [Answer(each.confidence, each[:3] in gold) for each in found.scored_chunks]
            if sentence.intent and found.intent:
                intents.append(
                    Answer(found.intent_confidence or 0, found.intent == sentence.intent)
                )
        return cls(spans, intents, out_of_scope)

    def at(self, threshold: float) -> AtThreshold:
        declined = _percent([sure is None or sure < threshold for sure in self.out_of_scope])
        kept = *_kept(self.spans, threshold), *_kept(self.intents, threshold)
        return AtThreshold(threshold, *kept, declined)

    def as_dict(self) -> dict[str, Any]:
        return {
            "span_calibration_error": calibration_error(self.spans),
            "intent_calibration_error": calibration_error(self.intents),
            "thresholds": [asdict(self.at(threshold)) for threshold in THRESHOLDS],
        }


def calibration_error(answers: Sequence[Answer]) -> float | None:
    """The mean distance between confidence and the share that is right, over tenths of 0 to 1."""
    if not answers:
        return None
    confidences, right = np.array(answers, np.float64).T
    bins = np.minimum(confidences * BINS, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidences - right)).sum() / len(answers))


def _kept(answers: Sequence[Answer], threshold: float) -> tuple[float | None, float | None]:
    coverage = _percent([sure >= threshold for sure, _ in answers])
    return coverage, _percent([right for sure, right in answers if sure >= threshold])


def _percent(flags: Sequence[bool]) -> float | None:
    return 100 * sum(flags) / len(flags) if flags else None
