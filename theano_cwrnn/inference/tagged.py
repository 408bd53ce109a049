"""What a tagger says of raw text, in the text's own terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from theano_cwrnn.corpus.noise.disfluencies import Disfluency
from theano_cwrnn.corpus.schemes import SCHEMES, from_iob2, to_iob2
from theano_cwrnn.corpus.vocabulary import Vocabulary
from theano_cwrnn.inference.tokenising import Token
from theano_cwrnn.inference.values import value_of


class ScoredChunk(NamedTuple):
    """A slot, its slice of the words, and the chance that all three are right."""

    slot: str
    start: int
    end: int
    confidence: float


@dataclass(frozen=True)
class Prediction:
    """A sentence's labels and the network's probability of each. It may have no intent."""

    labels: Sequence[str]
    confidences: Sequence[float]
    intent: str | None = None
    intent_confidence: float | None = None
    calibrated_chunks: Sequence[ScoredChunk] | None = None
    # The words that the network was not shown, by their places.
    passed_over: Mapping[int, Disfluency] = field(default_factory=dict, hash=False)

    @property
    def scored_chunks(self) -> Sequence[ScoredChunk]:
        """With no calibration, a chunk is as sure as its least certain label."""
        if self.calibrated_chunks is not None:
            return self.calibrated_chunks
        return [ScoredChunk(*c, min(self.confidences[c[1] : c[2]])) for c in chunks(self.labels)]

    def declining(self, threshold: float, scheme: str) -> "Prediction":
        """Without the chunks and the intent that are less sure than this."""
        labels, kept = list(to_iob2(self.labels)), []
        for chunk in self.scored_chunks:
            if chunk.confidence >= threshold:
                kept.append(chunk)
            else:
                labels[chunk.start : chunk.end] = ["O"] * (chunk.end - chunk.start)
        intent = self.intent if (self.intent_confidence or 0) >= threshold else None
        return replace(
            self, labels=from_iob2(labels, scheme), intent=intent, calibrated_chunks=kept
        )


@dataclass(frozen=True)
class Span:
    """A slot's ``text``, at ``start:end`` of the line.

    Its ``value`` leaves out fillers, and is the canonical one of a synonym.
    """

    slot: str
    text: str
    start: int
    end: int
    confidence: float
    value: str


@dataclass(frozen=True)
class Tagged:
    """A line as typed, a label for each of its tokens, and the spans that they make."""

    text: str
    tokens: list[str]
    labels: list[str]
    spans: list[Span]
    intent: str | None = None
    intent_confidence: float | None = None

    @classmethod
    def of(
        cls,
        text: str,
        tokens: list[Token],
        prediction: Prediction,
        scheme: str,
        vocabulary: Vocabulary,
    ) -> "Tagged":
        """The prediction is for the tokens that have a word."""
        shown = [token for token in tokens if token.word is not None]
        spans, may_differ = [], prediction.passed_over or vocabulary.values.synonyms
        for slot, first, last, confidence in prediction.scored_chunks:
            marked = text[(start := shown[first].start) : (end := shown[last - 1].end)]
            value = marked
            if may_differ or last - first > 2:  # or else it has no room for a marker
                words = [(shown[i], prediction.passed_over.get(i)) for i in range(first, last)]
                value = value_of(slot, text, words, vocabulary)
            spans.append(Span(slot, marked, start, end, confidence, value))
        labels = list(prediction.labels)
        if len(shown) < len(tokens):
            labels = _with_hidden(tokens, labels, spans, scheme)
        typed = [text[start:end] for start, end, _ in tokens]
        return cls(text, typed, labels, spans, prediction.intent, prediction.intent_confidence)

    @property
    def confidence(self) -> float | None:
        """A higher threshold would decline the intent or, if there is none, every span."""
        if self.intent_confidence is not None:
            return self.intent_confidence
        return max((span.confidence for span in self.spans), default=None)

    def as_dict(self) -> dict[str, Any]:
        """Plain values, for JSON."""
        return vars(self) | {"spans": [dict(vars(span)) for span in self.spans]}


def chunks(labels: Sequence[str]) -> list[tuple[str, int, int]]:
    """Each chunk's slot and its slice of the words: `conlleval.spans`, but quick on few words."""
    found = []
    for i, label in enumerate(to_iob2(labels)):
        if label[0] == "B":
            found.append((label[2:], i, i + 1))
        elif label[0] == "I":
            found[-1] = (*found[-1][:2], i + 1)
    return found


def _with_hidden(
    tokens: list[Token], labels: list[str], spans: list[Span], scheme: str
) -> list[str]:
    """A hidden token is ``O``, unless a span runs across it, as in "Winston-Salem"."""
    predicted, waiting, merged = iter(labels), spans[::-1], []
    for start, _, word in tokens:
        if word is not None:
            merged.append(next(predicted))
            continue
        while waiting and waiting[-1].end <= start:
            waiting.pop()
        inside = waiting and waiting[-1].start < start
        suffix = f"-{waiting[-1].slot}" if inside and waiting[-1].slot else ""
        merged.append(SCHEMES[scheme][2] + suffix if inside else "O")
    return merged
