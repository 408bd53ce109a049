"""Carrying a transcript's labels over to what a speech recogniser heard."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from conlleval import Span
from theano_cwrnn.corpus.noise.words import Word, Words, labelled, with_spans
from theano_cwrnn.corpus.sentence import Sentence


def as_heard(transcript: Sentence, heard: Sequence[str]) -> Sentence:
    """By the fewest edits of words. One that stands for none joins any span that it interrupts."""
    from rapidfuzz.distance import Levenshtein  # tagging never needs it

    said, keys = with_spans(transcript), list(map(_key, heard))
    edits = Levenshtein.opcodes(list(map(_key, transcript.words)), keys)
    sources: list[Word | None] = []
    for _, group in groupby(edits, lambda edit: edit.tag == "equal"):
        run = list(group)
        ours = said[run[0].src_start : run[-1].src_end]
        theirs = keys[run[0].dest_start : run[-1].dest_end]
        sources += ours if len(ours) == len(theirs) else _by_letters(ours, theirs)
    words = list(map(Word, heard, _spans(sources)))
    return replace(labelled(words, transcript), transcript=transcript)


def _by_letters(said: Words, heard: Sequence[str]) -> list[Word | None]:
    """Whole words cannot tell whether "adventure" is what became of "to" or of "denver".

    Letters say nothing of a number that is spelt out, so it gets the words that are left over.
    """
    from rapidfuzz.distance import Levenshtein

    texts = [_key(word.text) for word in said]
    ours, theirs = ([i for i, text in enumerate(each) for _ in text] for each in (texts, heard))
    votes = [Counter[int]() for _ in heard]
    for edit in Levenshtein.opcodes("".join(texts), "".join(heard)):
        letters = ours[edit.src_start : edit.src_end], theirs[edit.dest_start : edit.dest_end]
        for source, word in zip(*letters, strict=False):
            votes[word][source] += 2 if edit.tag == "equal" else 1
    number = next((word for word in said if word.text[:1].isdigit()), None)
    return [said[own.most_common(1)[0][0]] if own else number for own in votes]


def _spans(sources: Sequence[Word | None]) -> list[Span | None]:
    """Whatever lies between two words of one span is in it."""
    spans = [source and source.span for source in sources]
    last: dict[Span, int] = {}
    for i, span in enumerate(spans):
        if span:
            start, last[span] = last.get(span, i), i
            spans[start:i] = [span] * (i - start)
    return spans


def _key(word: str) -> str:
    return word.casefold().rstrip(".") or word
