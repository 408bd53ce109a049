"""Sentences without their disfluencies, and the way back from what is predicted of those."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from theano_cwrnn.corpus.noise.disfluencies import Disfluency
from theano_cwrnn.corpus.noise.words import labelled, with_spans
from theano_cwrnn.corpus.schemes import from_iob2, to_iob2
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.vocabulary import Vocabulary
from theano_cwrnn.inference.tagged import Prediction, ScoredChunk, chunks


class Fluent:
    """``sentences`` are what the network is shown."""

    def __init__(self, said: Sequence[Sequence[str]], vocabulary: Vocabulary) -> None:
        found = map(vocabulary.disfluencies.find, said) if vocabulary.disfluencies else ()
        self.passed_over = {i: places for i, places in enumerate(found) if places}
        self.sentences = list(said)
        for i, places in self.passed_over.items():
            self.sentences[i] = [word for at, word in enumerate(said[i]) if at not in places]

    def labelled(self, said: Sequence[Sentence]) -> list[Sentence]:
        """The same sentences with their gold labels, as the network is shown them."""
        fluent = list(said)
        for i, places in self.passed_over.items():
            words = [word for at, word in enumerate(with_spans(said[i])) if at not in places]
            fluent[i] = labelled(words, said[i])
        return fluent

    def labels(self, rows: Sequence[Sequence[str]], scheme: str) -> list[Sequence[str]]:
        """A label for each word that was said."""
        restored = list(rows)
        for i, places in self.passed_over.items():
            restored[i] = list(from_iob2(_labels(rows[i], places), scheme))
        return restored

    def predictions(self, predictions: list[Prediction], scheme: str) -> list[Prediction]:
        """A word that was passed over has the confidence of the last that was not."""
        if not self.passed_over:
            return predictions
        restored, rows = list(predictions), self.labels([p.labels for p in predictions], scheme)
        for i, places in self.passed_over.items():
            own, shown = predictions[i], iter(predictions[i].confidences)
            confidences = [1.0]
            for at in range(len(rows[i])):
                confidences.append(confidences[-1] if at in places else next(shown))
            pairs = zip(chunks(rows[i]), own.scored_chunks, strict=True)
            restored[i] = replace(
                own,
                labels=rows[i],
                confidences=confidences[1:],
                calibrated_chunks=[ScoredChunk(*chunk, old.confidence) for chunk, old in pairs],
                passed_over=places,
            )
        return restored


def _labels(shown: Sequence[str], passed_over: Mapping[int, Disfluency]) -> list[str]:
    """A repeat goes on with its word's span, and a filler with any span that goes on after it."""
    labels, goes_on, following = [], "O", iter(to_iob2(shown))
    for at in range(len(shown) + len(passed_over)):
        if at not in passed_over:
            labels.append(label := next(following))
            goes_on = label if label == "O" else f"I{label[1:]}"
        else:
            labels.append(goes_on if passed_over[at] is Disfluency.REPEAT else "O")
    for at in sorted(passed_over, reverse=True):
        if labels[at] == "O" and at + 1 < len(labels) and labels[at + 1][0] == "I":
            labels[at] = labels[at + 1]
    return labels
