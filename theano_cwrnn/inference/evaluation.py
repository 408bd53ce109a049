"""Predictions set against the truth: the scores, and what went wrong."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import conlleval
from theano_cwrnn.corpus import Sentence
from theano_cwrnn.corpus.schemes import detect_scheme, from_iob2
from theano_cwrnn.inference.tagged import Prediction, chunks

_Value = tuple[int, str, str]  # its sentence's number, its slot and its text


@dataclass(frozen=True)
class Score(conlleval.Score):
    """Where data and model have intents: the percentages of right ones, and of right sentences.

    On a speech recogniser's output, ``exact_value_f1`` counts a span only if it has the words that
    were said.
    """

    intent_accuracy: float | None = None
    sentence_accuracy: float | None = None
    intents: Mapping[str, conlleval.Counts] = field(default_factory=dict, hash=False)
    exact_value_f1: float | None = None

    def as_dict(self) -> dict[str, Any]:
        extra = {name: getattr(self, name) for name in ("intent_accuracy", "sentence_accuracy")}
        extra["intents"] = {name: counts.as_dict() for name, counts in self.intents.items()}
        exact = {} if self.exact_value_f1 is None else {"exact_value_f1": self.exact_value_f1}
        return super().as_dict() | exact | ({} if self.intent_accuracy is None else extra)

    def report(self) -> str:
        spans = super().report()
        if self.exact_value_f1 is not None:
            spans += f"F1 of the exact values that were said: {self.exact_value_f1:6.2f}\n"
        if self.intent_accuracy is None:
            return spans
        if not any(counts.gold for counts in self.types.values()):  # so an F1 would mean nothing
            return f"intent accuracy: {self.intent_accuracy:6.2f}%\n"
        return (
            f"{spans}intent accuracy: {self.intent_accuracy:6.2f}%; "
            f"whole-sentence accuracy: {self.sentence_accuracy:6.2f}%\n"
        )


class Confusion(NamedTuple):
    """What was there, and what was found in its place. None is nothing."""

    kind: str
    gold: str | None
    predicted: str | None


@dataclass(frozen=True)
class Evaluation:
    """``scheme`` is that of the predictions."""

    sentences: Sequence[Sentence]
    predictions: Sequence[Prediction]
    scheme: str

    @cached_property
    def labels(self) -> list[Sequence[str]]:
        """The predicted labels, in the scheme of the gold ones so that tokens can be compared."""
        gold = detect_scheme(sentence.labels for sentence in self.sentences)
        rows = [prediction.labels for prediction in self.predictions]
        return rows if gold == self.scheme else [from_iob2(row, gold) for row in rows]

    @cached_property
    def score(self) -> Score:
        """Intents are scored on the sentences that have one."""
        spans = conlleval.score([sentence.labels for sentence in self.sentences], self.labels)
        score = Score(**vars(spans), exact_value_f1=self._exact_value_f1())
        pairs = zip(self.sentences, self.predictions, strict=True)
        asked = [(sentence, found) for sentence, found in pairs if sentence.intent and found.intent]
        if not asked:
            return score
        intents = [(str(sentence.intent), str(found.intent)) for sentence, found in asked]
        gold, predicted = map(Counter, zip(*intents, strict=True))
        right = Counter(name for name, guess in intents if name == guess)
        return replace(
            score,
            intent_accuracy=100 * right.total() / len(asked),
            sentence_accuracy=100 * sum(not any(confusions(*pair)) for pair in asked) / len(asked),
            intents={
                n: conlleval.Counts(right[n], predicted[n], gold[n])
                for n in sorted(gold | predicted)
            },
        )

    def _exact_value_f1(self) -> float | None:
        if not any(sentence.transcript for sentence in self.sentences):
            return None
        said, found = Counter[_Value](), Counter[_Value]()
        for i, (sentence, labels) in enumerate(zip(self.sentences, self.labels, strict=True)):
            said.update(_values(i, sentence.said.words, sentence.said.labels))
            found.update(_values(i, sentence.words, labels))
        return conlleval.Counts((said & found).total(), found.total(), said.total()).f1


def _values(number: int, words: Sequence[str], labels: Sequence[str]) -> Iterator[_Value]:
    for slot, start, end in chunks(labels):
        yield number, slot, " ".join(words[start:end]).casefold()


def confusions(sentence: Sentence, prediction: Prediction) -> Iterator[Confusion]:
    """One for each gold chunk not found, each chunk made of nothing, and a wrong intent."""
    gold, found = chunks(sentence.labels), chunks(prediction.labels)
    found_at = {i: chunk for chunk in found for i in range(*chunk[1:])}
    for slot, start, end in gold:
        other = next((found_at[i] for i in range(start, end) if i in found_at), None)
        if other is None:
            yield Confusion("missed", slot, None)
        elif other[1:] != (start, end):
            yield Confusion("wrong bounds", slot, other[0])
        elif other[0] != slot:
            yield Confusion("wrong slot", slot, other[0])
    in_gold = {i for _, start, end in gold for i in range(start, end)}
    for slot, start, end in found:
        if in_gold.isdisjoint(range(start, end)):
            yield Confusion("invented", None, slot)
    if sentence.intent and prediction.intent and sentence.intent != prediction.intent:
        yield Confusion("wrong intent", sentence.intent, prediction.intent)


def as_columns(sentences: Sequence[Sentence], predicted: Sequence[Sequence[str]]) -> str:
    """Word, gold label and predicted label, as ``conlleval`` reads them."""
    blocks = (
        zip(sentence.words, sentence.labels, labels, strict=True)
        for sentence, labels in zip(sentences, predicted, strict=True)
    )
    rows = ("".join(" ".join(map(_cell, row)) + "\n" for row in block) for block in blocks)
    return "".join(f"{block}\n" for block in rows)


def _cell(text: str) -> str:
    """A space would add a column, and the word -X- would end the sentence."""
    return "_X_" if text == "-X-" else "_".join(text.split()) or "_"
