"""Corpora and starting weights, prepared once so that no contender pays for them."""

from functools import cache

import numpy as np

from benchmarks.workload import HISTORY_BITS, Sentences, Workload
from theano_cwrnn.corpus import Corpus, load_corpus
from theano_cwrnn.layers.layer import Task
from theano_cwrnn.network import Network
from theano_cwrnn.settings import Settings


@cache
def corpus(name: str) -> Corpus:
    return load_corpus(name)


@cache
def split(name: str, which: str) -> Sentences:
    """A corpus's "train" or "valid" sentences. Only training reads labels, so a new one is 0."""
    sentences, vocabulary = getattr(corpus(name), which), corpus(name).vocabulary
    ids = {label: i for i, label in enumerate(vocabulary.labels)}
    return Sentences(
        vocabulary.word_ids(word for sentence in sentences for word in sentence.words),
        np.array([ids.get(label, 0) for s in sentences for label in s.labels], np.int32),
        np.array([len(sentence.words) for sentence in sentences]),
    )


def workload(
    settings: Settings, name: str, tasks: dict[str, Sentences], n_words: int | None = None
) -> Workload:
    """These tasks, with the weights that we would start from on the named corpus."""
    vocabulary = corpus(name).vocabulary
    n_words = n_words or len(vocabulary.words)
    network = Network(settings, Task(n_words, len(vocabulary.labels), n_bits=HISTORY_BITS))
    return Workload(settings, network.initial_weights(np.random.default_rng(0)), tasks)
