"""Sentences as the id arrays that a compiled graph reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus.schemes import to_iob2
from theano_cwrnn.corpus.sentence import Sentence, Turn
from theano_cwrnn.corpus.vocabulary import Vocabulary

Item = TypeVar("Item")

# Enough sentences to share each load of a weight, and few enough words to stay in the cache.
TAGGING_BATCH, MOST_WORDS = 8, 4096


@dataclass(frozen=True)
class Encoded:
    """Sentences end to end: ``columns`` have a row a word, ``spans`` a (start, end) a sentence."""

    columns: dict[str, NDArray[Any]]
    spans: NDArray[np.int64]

    @classmethod
    def joined(cls, parts: Sequence["Encoded"]) -> "Encoded":
        """One after the other."""
        columns = {n: np.concatenate([part.columns[n] for part in parts]) for n in parts[0].columns}
        return cls(columns, spans_of(np.concatenate([part.lengths for part in parts])))

    @property
    def lengths(self) -> NDArray[np.int64]:
        return self.spans[:, 1] - self.spans[:, 0]

    @property
    def first_words(self) -> NDArray[np.int64]:
        """The rows at which the sentences open. An empty one has none."""
        return self.spans[self.lengths > 0, 0]

    @cached_property
    def batched(self) -> tuple["Encoded", NDArray[np.int64] | None]:
        """The sentences as `grouped` for tagging. A lone one stays where it is."""
        if len(self.spans) > 1:
            return self.grouped(TAGGING_BATCH)
        alone = np.ones(len(self.columns["words"]), np.int64)
        return Encoded(self.columns | {"batch_size": alone}, self.spans), None

    def grouped(self, most: int) -> tuple["Encoded", NDArray[np.int64]]:
        """Sentences of one length interleaved, a group a span; and where each word came from."""
        starts, lengths = self.spans[:, 0], self.spans[:, 1] - self.spans[:, 0]
        groups = []
        for length in np.unique(lengths[lengths > 0]):
            places = np.arange(length)[:, None] + starts[lengths == length]
            size = np.clip(MOST_WORDS // length, 1, most)
            groups += [places[:, i : i + size] for i in range(0, places.shape[1], size)]
        sizes = np.array([group.size for group in groups], np.int64)
        origins = np.concatenate([np.empty(0, np.int64), *(group.ravel() for group in groups)])
        columns = {name: column[origins] for name, column in self.columns.items()}
        columns["batch_size"] = np.repeat(np.array([g.shape[1] for g in groups], np.int64), sizes)
        return Encoded(columns, spans_of(sizes)), origins

    def pieces(self, words: int) -> Iterator["Encoded"]:
        """Runs of whole spans, of about this many words."""
        if self.spans[-1, 1] <= words:
            yield self
            return
        _, firsts = np.unique(self.spans[:, 0] // words, return_index=True)
        for first, last in pairwise([*firsts, len(self.spans)]):
            start, end = self.spans[first, 0], self.spans[last - 1, 1]
            columns = {name: column[start:end] for name, column in self.columns.items()}
            yield Encoded(columns, self.spans[first:last] - start)

    def only(self, wanted: NDArray[np.bool_]) -> "Encoded":
        """Some of the sentences."""
        rows = np.repeat(wanted, self.lengths)
        columns = {name: column[rows] for name, column in self.columns.items()}
        return Encoded(columns, spans_of(self.lengths[wanted]))

    def shuffled(self, rng: "np.random.Generator") -> "Encoded":
        """The spans in a random order."""
        return Encoded(self.columns, self.spans[rng.permutation(len(self.spans))])

    def cut(self, values: Sequence[Item]) -> list[Sequence[Item]]:
        """Part a value for each word into sentences."""
        return [values[start:end] for start, end in self.spans.tolist()]


def encode(
    sentences: Sequence[Sequence[str]],
    vocabulary: Vocabulary,
    turns: Sequence[Turn | None] | None = None,
) -> Encoded:
    """All that a model reads of some sentences. It is never shown a label."""
    lengths = np.fromiter(map(len, sentences), np.int64, len(sentences))
    features = vocabulary.feature_ids(sentences)
    columns: dict[str, NDArray[Any]] = {"words": features[:, 0].copy(), "features": features}
    if vocabulary.history:
        columns["history"] = vocabulary.history.bits(sentences, turns or [None] * len(sentences))
    if vocabulary.parsed:
        from theano_cwrnn.corpus.parses import parse_rows  # no exported package has it

        columns["parse"] = parse_rows(sentences)
    return Encoded(columns, spans_of(lengths))


def encode_inputs(sentences: Sequence[Sentence], vocabulary: Vocabulary) -> Encoded:
    """`encode`, for sentences of a corpus."""
    return encode([s.words for s in sentences], vocabulary, [s.turn for s in sentences])


def encode_examples(sentences: Sequence[Sentence], vocabulary: Vocabulary) -> Encoded:
    """The inputs, and the answers to learn."""
    encoded = encode_inputs(sentences, vocabulary)
    rows = (to_iob2(s.labels) if vocabulary.scheme else s.labels for s in sentences)
    encoded.columns["labels"] = vocabulary.label_ids(chain.from_iterable(rows))
    ids: dict[str | None, int] = {intent: i for i, intent in enumerate(vocabulary.intents)}
    intents = np.array([ids.get(sentence.intent, -1) for sentence in sentences], np.int32)
    encoded.columns["intents"] = np.repeat(intents, np.diff(encoded.spans).ravel())
    return encoded


def spans_of(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """The (start, end) of each of some sentences that lie end to end."""
    spans = np.zeros((len(lengths), 2), np.int64)  # quicker than np.stack for one sentence
    spans[:, 1] = lengths.cumsum()
    spans[1:, 0] = spans[:-1, 1]
    return spans
