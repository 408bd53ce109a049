"""The samples that every contender learns from. They are scored on validation data only."""

import random
from collections import defaultdict
from dataclasses import replace

from conlleval import spans
from theano_cwrnn.corpus import Corpus, Sentence
from theano_cwrnn.corpus.in_memory import as_corpus
from theano_cwrnn.corpus.splits import Split, not_repeating
from theano_cwrnn.corpus.values.known import KnownValues

CORPORA, SIZES, SAMPLES = ("snips", "mit-restaurant"), (200, 2000), 3
EXAMPLES_AN_INTENT = 10
MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def sample(corpus: Corpus, size: int | None, seed: int) -> Corpus:
    """So many training sentences, or all of them."""
    return _as_a_users_file(corpus, _shuffled(corpus.train, seed)[:size])


def sample_by_intent(corpus: Corpus, each: int, seed: int) -> Corpus:
    """So many training sentences of each intent."""
    by_intent = defaultdict[str | None, list[Sentence]](list)
    for sentence in _shuffled(corpus.train, seed):
        by_intent[sentence.intent].append(sentence)
    return _as_a_users_file(corpus, [s for own in by_intent.values() for s in own[:each]])


def _shuffled(sentences: Split, seed: int) -> list[Sentence]:
    draw = random.Random(seed).random
    return sorted(sentences, key=lambda _: draw())


def _as_a_users_file(corpus: Corpus, sentences: list[Sentence]) -> Corpus:
    """It lends its own tenth to choose and calibrate. So the validation split can be its test."""
    unseen = not_repeating(corpus.valid, sentences)
    return replace(as_corpus(sentences), name=corpus.name, test=unseen)


def with_lists(sample: Corpus, whole: Corpus) -> Corpus:
    """With a list for each slot, of its values in the whole training split."""
    lists = defaultdict[str, dict[str, None]](dict)
    for sentence in whole.train:
        for span in spans(sentence.labels):
            lists[span.type][" ".join(sentence.words[span.start : span.end])] = None
    known = KnownValues({slot: list(values) for slot, values in lists.items()})
    return replace(sample, vocabulary=replace(sample.vocabulary, values=known))
