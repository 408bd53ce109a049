"""From text to features, through a runtime, to labels, spans and scores."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus import Corpus, Turn, Vocabulary, load_test_sentences
from theano_cwrnn.corpus.in_memory import Examples, are_strings, as_sentences
from theano_cwrnn.corpus.schemes import detect_scheme, from_iob2
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.dialogue import Dialogue
from theano_cwrnn.inference.encoding import Encoded, encode
from theano_cwrnn.inference.evaluation import Evaluation, Score
from theano_cwrnn.inference.limits import check_line, check_words, line_batches
from theano_cwrnn.inference.tagged import Prediction, Tagged, words_of
from theano_cwrnn.inference.tokenising import Splitter

Words = Iterable[Sequence[str]]
Turns = Sequence[Turn | None] | None


class Readout(NamedTuple):
    """Ids and probabilities, an entry for each word. Only an intent head gives intents."""

    labels: NDArray[np.int64]
    confidences: NDArray[np.float32]
    intents: NDArray[np.int64] | None = None
    intent_confidences: NDArray[np.float32] | None = None


class Runtime(Protocol):
    """Whatever runs a trained network."""

    def tag(self, sentences: Encoded) -> NDArray[np.int64]:
        """Each word's label id."""

    def read(self, sentences: Encoded) -> Readout:
        """All that it makes of each word."""


class Predictor:
    """All of tagging but the network."""

    def __init__(self, vocabulary: Vocabulary, runtime: Runtime) -> None:
        self.vocabulary, self._runtime = vocabulary, runtime

    def tag(self, text: str) -> Tagged:
        """Find the slots in a line of raw text."""
        return self._tag([text])[0]

    def tag_lines(self, lines: Iterable[str]) -> Iterator[Tagged]:
        """`tag` for each line, less its line break. It reads ahead, to work in batches."""
        if isinstance(lines, str):
            raise UserError("Give tag_lines a list of lines, or give tag this one.")
        for batch in line_batches(lines):
            yield from self._tag(batch)

    def dialogue(self) -> Dialogue:
        """Begin a dialogue, to be tagged turn by turn."""
        return Dialogue(self._tag, self._splitter, self.vocabulary.history)

    def predict(self, sentences: Words, turns: Turns = None) -> list[Sequence[str]]:
        """A label for each word of each sentence. Only a dialog-aware model reads the turns."""
        encoded = self._encode(sentences, turns)
        return self._labels(encoded, self._runtime.tag(encoded).tolist())

    def analyse(self, sentences: Words, turns: Turns = None) -> list[Prediction]:
        """`predict`, with probabilities and intents."""
        encoded, names = self._encode(sentences, turns), self.vocabulary.intents
        labels, confidences, intents, certainties = self._runtime.read(encoded)
        rows = zip(
            self._labels(encoded, labels.tolist()), encoded.cut(confidences.tolist()), strict=True
        )
        if not names or intents is None or certainties is None:
            return [Prediction(*row) for row in rows]
        return [
            Prediction(*row, names[intents[start]], float(certainties[start]))
            if start < end
            else Prediction(*row)
            for row, (start, end) in zip(rows, encoded.spans.tolist(), strict=True)
        ]

    def score(self, data: Examples | Corpus | str | Path) -> Score:
        """Score as ``conlleval`` does: on labelled sentences, a file, or a corpus's test split."""
        return self.evaluate(data).score

    def evaluate(self, data: Examples | Corpus | str | Path) -> Evaluation:
        """The predictions behind `score`."""
        if isinstance(data, str | Path):
            data = load_test_sentences(data)
        sentences = data.test if isinstance(data, Corpus) else as_sentences(data)
        if not sentences:
            raise UserError(
                "There are no sentences to score. A corpus read from a file has no test split: "
                "pass the test file's path instead, or load_test_sentences(path, reading=...)."
            )
        predictions = self.analyse([s.words for s in sentences], [s.turn for s in sentences])
        return Evaluation(sentences, predictions, self._scheme)

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self.vocabulary)

    @cached_property
    def _scheme(self) -> str:
        """The thesis's recipe saves none, and learns the labels as they are."""
        return self.vocabulary.scheme or detect_scheme([self.vocabulary.labels])

    def _tag(self, texts: Sequence[str], turns: Turns = None) -> list[Tagged]:
        _require_text(texts)
        check_line(max(texts, key=len, default=""))
        tokens = list(map(self._splitter.split, texts))
        predictions = self.analyse(list(map(words_of, tokens)), turns)
        return [
            Tagged.of(*each, self._scheme) for each in zip(texts, tokens, predictions, strict=True)
        ]

    def _encode(self, sentences: Words, turns: Turns) -> Encoded:
        if not all(map(are_strings, sentences := list(sentences))):
            raise UserError('Give a list of sentences, each a list of words: [["to", "boston"]].')
        check_words(sentences)
        return encode(sentences, self.vocabulary, turns)

    def _labels(self, encoded: Encoded, ids: list[int]) -> list[Sequence[str]]:
        names, scheme = self.vocabulary.labels, self.vocabulary.scheme
        rows = encoded.cut([names[i] for i in ids])
        return rows if scheme in (None, "IOB2") else [list(from_iob2(r, scheme)) for r in rows]


def _require_text(lines: Sequence[str]) -> None:
    if not are_strings(lines):
        raise UserError("Give tag a string. For lists of words there is predict.")
