"""A user's word list: a class and a phrase on each line."""

from dataclasses import replace
from pathlib import Path

from theano_cwrnn.corpus.history import History
from theano_cwrnn.corpus.phrase_tables import PhraseTable
from theano_cwrnn.corpus.splits import Corpus
from theano_cwrnn.corpus.tokens import tokenise
from theano_cwrnn.corpus.word_classes import WordClasses
from theano_cwrnn.errors import UserError

MOST_CLASSES = 1000


def with_classes(corpus: Corpus, path: str | Path, encoding: str = "utf-8") -> Corpus:
    """The corpus, with the list's classes in place of those that training would find."""
    classes = read_classes(Path(path), encoding)
    if not any(next(classes.mentions(sentence.words), None) for sentence in corpus.train):
        advice = _table(Path(path), encoding).advice
        raise UserError(f"No phrase of {path} is in the training sentences. {advice}")
    return replace(corpus, vocabulary=replace(corpus.vocabulary, history=History(classes)))


def read_classes(path: Path, encoding: str = "utf-8") -> WordClasses:
    """Letter case is ignored."""
    table = _table(path, encoding)
    classes = WordClasses.of(
        (name.lower(), words)
        for name, phrase, _ in table.entries()
        for words in (tokenise(phrase).words, phrase.split())  # data in words has "st. louis"
    )
    if not classes.phrases:
        raise UserError(f"{path} holds no phrases. {table.advice}")
    if len(classes.phrases) > MOST_CLASSES:
        raise UserError(f"{path} is over the limit of {MOST_CLASSES:,} classes. {table.advice}")
    return classes


def _table(path: Path, encoding: str) -> PhraseTable:
    return PhraseTable(path, encoding, "class", "phrase")
