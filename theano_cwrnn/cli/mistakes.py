"""The page of ``cwrnn evaluate --html``."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.corpus.schemes import to_iob2
from theano_cwrnn.inference.evaluation import Confusion, Evaluation, confusions
from theano_cwrnn.inference.tagged import Prediction, chunks


class Stretch(NamedTuple):
    """A chunk, or the words between two."""

    words: Sequence[str]
    slot: str | None = None
    agreed: bool = True
    confidence: float | None = None


class Mistake(NamedTuple):
    number: int
    sentence: Sentence
    prediction: Prediction
    gold: list[Stretch]
    predicted: list[Stretch]


def mistakes_page(evaluation: Evaluation, vocabulary: Vocabulary, title: str) -> str:
    """One file, with no script and nothing to fetch."""
    mistakes, where = [], defaultdict[Confusion, list[int]](list)
    pairs = zip(evaluation.sentences, evaluation.predictions, strict=True)
    for number, (sentence, prediction) in enumerate(pairs, start=1):
        if wrong := list(confusions(sentence, prediction)):
            words, gold, predicted = sentence.words, sentence.labels, prediction.labels
            rows = (
                list(_stretches(words, gold, predicted)),
                list(_stretches(words, predicted, gold, prediction.confidences)),
            )
            mistakes.append(Mistake(number, sentence, prediction, *rows))
        for confusion in wrong:
            where[confusion].append(number)
    loader = PackageLoader(__package__, ".")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return environment.get_template("mistakes.html").render(
        title=title,
        score=evaluation.score,
        sentences=len(evaluation.sentences),
        slots=sorted(evaluation.score.types.items(), key=lambda slot: -slot[1].gold),
        learnt={label[2:] for label in to_iob2(vocabulary.labels)},
        confusions=sorted(where.items(), key=lambda confusion: -len(confusion[1])),
        mistakes=mistakes,
        knows=vocabulary.knows,
    )


def _stretches(
    words: Sequence[str],
    labels: Sequence[str],
    others: Sequence[str],
    confidences: Sequence[float] = (),
) -> Iterator[Stretch]:
    done, agreed = 0, set(chunks(others))
    for slot, start, end in chunks(labels):
        yield Stretch(words[done:start])
        least = min(confidences[start:end], default=None)
        yield Stretch(words[start:end], slot, (slot, start, end) in agreed, least)
        done = end
    yield Stretch(words[done:])
