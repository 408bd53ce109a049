"""Words that know their spans, so that no edit of them can break a label."""

from itertools import groupby
from typing import NamedTuple

from conlleval import Span, spans
from theano_cwrnn.corpus.sentence import Sentence


class Word(NamedTuple):
    text: str
    span: Span | None = None


Words = list[Word]


def with_spans(sentence: Sentence) -> Words:
    owners = {i: span for span in spans(sentence.labels) for i in range(span.start, span.end)}
    return [Word(text, owners.get(i)) for i, text in enumerate(sentence.words)]


def span_across(words: Words, gap: int) -> Span | None:
    """That of the words on both sides of the gap before this place."""
    is_inside = 0 < gap < len(words) and words[gap - 1].span == words[gap].span
    return words[gap].span if is_inside else None


def labelled(words: Words, clean: Sentence) -> Sentence:
    """What has become of a sentence, in IOB2."""
    labels: list[str] = []
    for span, run in groupby(words, lambda word: word.span):
        prefixes = ("I" if place else "B" for place, _ in enumerate(run))
        labels += ("O" if not span else f"{p}-{span.type}" if span.type else p for p in prefixes)
    texts = tuple(word.text for word in words)
    return Sentence(texts, tuple(labels), clean.file, clean.line, clean.intent, clean.turn)
