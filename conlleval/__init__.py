"""Chunk precision, recall and F1 as the CoNLL shared tasks defined them."""

from conlleval.errors import InputError
from conlleval.reader import Sentence, read_sentences
from conlleval.scores import Counts, Score
from conlleval.sentences import Scorer, Span, score, sentence_counts, spans

__all__ = [
    "Counts",
    "InputError",
    "Score",
    "Scorer",
    "Sentence",
    "Span",
    "read_sentences",
    "score",
    "sentence_counts",
    "spans",
]
