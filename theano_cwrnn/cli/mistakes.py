"""The page of ``cwrnn evaluate --html``."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.corpus.schemes import to_iob2
from theano_cwrnn.inference.evaluation import Confusion, Evaluation, confusions
from theano_cwrnn.inference.tagged import Prediction, ScoredChunk, chunks
from theano_cwrnn.lab.table import Table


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


def mistakes_page(
    evaluation: Evaluation, vocabulary: Vocabulary, title: str, tables: Sequence[Table] = ()
) -> str:
    """One file, with no script and nothing to fetch."""
    mistakes, where = [], defaultdict[Confusion, list[int]](list)
    pairs = zip(evaluation.sentences, evaluation.predictions, strict=True)
    for number, (sentence, prediction) in enumerate(pairs, start=1):
        if wrong := list(confusions(sentence, prediction)):
            words, gold, predicted = sentence.words, sentence.labels, prediction.labels
            rows = (
                list(_stretches(words, gold, predicted)),
                list(_stretches(words, predicted, gold, prediction.scored_chunks)),
            )
            mistakes.append(Mistake(number, sentence, prediction, *rows))
        for confusion in wrong:
            where[confusion].append(number)
    loader = PackageLoader(__package__, ".")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return environment.get_template("mistakes.html").render(
        title=title,
        tables=tables,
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
    scored: Sequence[ScoredChunk] = (),
) -> Iterator[Stretch]:
    done, agreed = 0, set(chunks(others))
    confidences = {chunk.start: chunk.confidence for chunk in scored}
    for slot, start, end in chunks(labels):
        yield Stretch(words[done:start])
        yield Stretch(words[start:end], slot, (slot, start, end) in agreed, confidences.get(start))
        done = end
    yield Stretch(words[done:])
