"""From text to features, through a runtime, to labels and spans."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from numbers import Real
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus.schemes import detect_scheme, from_iob2
from theano_cwrnn.corpus.sentence import Turn, are_strings
from theano_cwrnn.corpus.vocabulary import Vocabulary
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.calibration import Calibration
from theano_cwrnn.inference.dialogue import Dialogue
from theano_cwrnn.inference.encoding import Encoded, encode
from theano_cwrnn.inference.fluent import Fluent
from theano_cwrnn.inference.intents import choose_intents
from theano_cwrnn.inference.limits import check_line, check_words, line_batches
from theano_cwrnn.inference.tagged import Prediction, Tagged
from theano_cwrnn.inference.tokenising import Splitter, words_of

Words = Iterable[Sequence[str]]
Turns = Sequence[Turn | None] | None


class Readout(NamedTuple):
    """Each word's label id and its probability; and for each sentence with words, any intents'."""

    labels: NDArray[np.int64]
    confidences: NDArray[np.floating]
    intent_scores: NDArray[np.float32] | None = None


class Runtime(Protocol):
    """Whatever runs a trained network."""

    def tag(self, sentences: Encoded) -> NDArray[np.int64]:
        """Each word's label id."""

    def read(self, sentences: Encoded) -> Readout:
        """All that it makes of each word."""


class Predictor:
    """All of tagging but the network."""

    def __init__(
        self, vocabulary: Vocabulary, runtime: Runtime, calibration: Calibration | None = None
    ) -> None:
        self.vocabulary, self._runtime, self.calibration = vocabulary, runtime, calibration

    def tag(self, text: str, *, threshold: float = 0) -> Tagged:
        """Find the slots in a line of raw text. Any less sure than ``threshold`` is declined."""
        return self._tag([text], threshold=threshold)[0]

    def tag_lines(self, lines: Iterable[str], *, threshold: float = 0) -> Iterator[Tagged]:
        """`tag` for each line, less its line break. It reads ahead, to work in batches."""
        if isinstance(lines, str):
            raise UserError("Give tag_lines a list of lines, or give tag this one.")
        for batch in line_batches(lines):
            yield from self._tag(batch, threshold=threshold)

    def dialogue(self, *, threshold: float = 0) -> Dialogue:
        """Begin a dialogue, to be tagged turn by turn."""
        return Dialogue(
            partial(self._tag, threshold=threshold), self._splitter, self.vocabulary.history
        )

    def predict(self, sentences: Words, turns: Turns = None) -> list[Sequence[str]]:
        """A label for each word of each sentence. Only a dialog-aware model reads the turns."""
        fluent, encoded = self._encode(sentences, turns)
        rows = _labels(self._runtime.tag(encoded), encoded, self.vocabulary)
        return fluent.labels(rows, self._scheme)

    def analyse(self, sentences: Words, turns: Turns = None) -> list[Prediction]:
        """`predict`, with probabilities and intents."""
        fluent, encoded = self._encode(sentences, turns)
        found = predictions_of(self._runtime.read(encoded), encoded, self.vocabulary)
        if self.calibration:
            found = self.calibration.applied(found, encoded, self.vocabulary)
        return fluent.predictions(found, self._scheme)

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self.vocabulary)

    @cached_property
    def _scheme(self) -> str:
        """The thesis's recipe saves none, and learns the labels as they are."""
        return self.vocabulary.scheme or detect_scheme([self.vocabulary.labels])

    def _tag(
        self, texts: Sequence[str], turns: Turns = None, *, threshold: float = 0
    ) -> list[Tagged]:
        if not (isinstance(threshold, Real) and 0 <= float(threshold) <= 1):
            raise UserError(
                f"The threshold is {threshold!r}, but must be from 0 to 1, such as 0.8."
            )
        _require_text(texts)
        check_line(max(texts, key=len, default=""))
        tokens = list(map(self._splitter.split, texts))
        predictions = self.analyse(list(map(words_of, tokens)), turns)
        if threshold:
            predictions = [each.declining(threshold, self._scheme) for each in predictions]
        lines = zip(texts, tokens, predictions, strict=True)
        return [Tagged.of(*each, self._scheme, self.vocabulary) for each in lines]

    def _encode(self, sentences: Words, turns: Turns) -> tuple[Fluent, Encoded]:
        if not all(map(are_strings, sentences := list(sentences))):
            raise UserError('Give a list of sentences, each a list of words: [["to", "boston"]].')
        check_words(sentences)
        fluent = Fluent(sentences, self.vocabulary)
        return fluent, encode(fluent.sentences, self.vocabulary, turns)


def predictions_of(
    readout: Readout, sentences: Encoded, vocabulary: Vocabulary
) -> list[Prediction]:
    """With the network's own probabilities."""
    labels = _labels(readout.labels, sentences, vocabulary)
    rows = zip(labels, sentences.cut(readout.confidences.tolist()), strict=True)
    if not vocabulary.intents or readout.intent_scores is None:
        return [Prediction(*row) for row in rows]
    ids, probabilities = choose_intents(readout.intent_scores, sentences, vocabulary)
    intents = zip(
        (vocabulary.intents[i] for i in ids.tolist()), probabilities.tolist(), strict=True
    )
    return [Prediction(*row, *next(intents)) if row[0] else Prediction(*row) for row in rows]


def _labels(
    ids: NDArray[np.int64], sentences: Encoded, vocabulary: Vocabulary
) -> list[Sequence[str]]:
    names, scheme = vocabulary.labels, vocabulary.scheme
    rows = sentences.cut([names[i] for i in ids.tolist()])
    return rows if scheme in (None, "IOB2") else [list(from_iob2(row, scheme)) for row in rows]


def _require_text(lines: Sequence[str]) -> None:
    if not are_strings(lines):
        raise UserError("Give tag a string. For lists of words there is predict.")
