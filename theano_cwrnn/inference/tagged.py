"""What a tagger says of raw text, in the text's own terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from theano_cwrnn.corpus.schemes import SCHEMES, to_iob2
from theano_cwrnn.inference.tokenising import Token


@dataclass(frozen=True)
class Prediction:
    """A sentence's labels and the probability of each. Not every model gives an intent."""

    labels: Sequence[str]
    confidences: Sequence[float]
    intent: str | None = None
    intent_confidence: float | None = None


@dataclass(frozen=True)
class Span:
    """A slot's value, at ``start:end`` of the line. Its least certain word gives its confidence."""

    slot: str
    text: str
    start: int
    end: int
    confidence: float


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
    def of(cls, text: str, tokens: list[Token], prediction: Prediction, scheme: str) -> "Tagged":
        """The prediction is for the tokens that the network was shown."""
        shown = [token for token in tokens if token.word is not None]
        spans = []
        for slot, first, last in chunks(prediction.labels):
            start, end = shown[first].start, shown[last - 1].end
            confidence = min(prediction.confidences[first:last])
            spans.append(Span(slot, text[start:end], start, end, confidence))
        labels = list(prediction.labels)
        if len(shown) < len(tokens):
            labels = _with_hidden(tokens, labels, spans, scheme)
        typed = [text[start:end] for start, end, _ in tokens]
        return cls(text, typed, labels, spans, prediction.intent, prediction.intent_confidence)

    def as_dict(self) -> dict[str, Any]:
        """Plain values, for JSON."""
        return vars(self) | {"spans": [dict(vars(span)) for span in self.spans]}


def words_of(tokens: list[Token]) -> list[str]:
    """What the network is shown."""
    return [token.word for token in tokens if token.word is not None]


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
