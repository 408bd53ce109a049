"""Corpora and starting weights, prepared once so that no contender pays for them."""

import json
from dataclasses import replace
from functools import cache
from itertools import accumulate, cycle
from pathlib import Path

import numpy as np

from benchmarks.workload import Sentences, Workload, task_for
from theano_cwrnn.corpus import Corpus, Sentence, load_corpus
from theano_cwrnn.corpus.reading.contents import Contents
from theano_cwrnn.corpus.writing.rasa import as_rasa
from theano_cwrnn.inference.tagged import chunks
from theano_cwrnn.network import Network
from theano_cwrnn.settings import Settings


@cache
def corpus(name: str) -> Corpus:
    return load_corpus(name)


@cache
def split(name: str, which: str) -> Sentences:
    """A corpus's "train" or "valid" sentences. Only training reads labels, so a new one is 0."""
    sentences, vocabulary = getattr(corpus(name), which), corpus(name).vocabulary
    ids = {label: i for i, label in enumerate(_labels(name))}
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
    network = Network(settings, task_for(n_words, _labels(name)))
    return Workload(
        settings, network.initial_weights(np.random.default_rng(0)), tasks, _labels(name)
    )


def _labels(name: str) -> list[str]:
    """O comes first, as a CRF needs."""
    return sorted(corpus(name).vocabulary.labels, key=lambda label: label != "O")


@cache
def repeated_atis(tokens: int) -> tuple[Sentence, ...]:
    """Its training sentences over and over, until they have so many tokens."""
    sentences, source = [], cycle(corpus("atis").train)
    while tokens > 0:
        sentences.append(next(source))
        tokens -= len(sentences[-1].words)
    return tuple(sentences)


def large_file(path: Path, tokens: int) -> Path:
    """Those sentences as CoNLL columns, JSON Lines with spans or Rasa's YAML, by the suffix."""
    sentences = repeated_atis(tokens)
    if path.suffix == ".yml":
        flights = tuple(replace(each, intent="flight") for each in sentences)
        path.write_text(as_rasa(Contents("rasa", {"train": flights})))
    else:
        path.write_text("".join(map(_as_spans if path.suffix == ".jsonl" else _as_rows, sentences)))
    return path


def _as_rows(sentence: Sentence) -> str:
    return "".join(map("{} {}\n".format, sentence.words, sentence.labels)) + "\n"


def _as_spans(sentence: Sentence) -> str:
    starts = list(accumulate((len(word) + 1 for word in sentence.words), initial=0))
    spans = [
        {"start": starts[first], "end": starts[stop] - 1, "label": slot}
        for slot, first, stop in chunks(sentence.labels)
    ]
    return json.dumps({"text": " ".join(sentence.words), "spans": spans}) + "\n"
