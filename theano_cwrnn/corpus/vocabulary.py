"""The numbering of words and labels, which is saved with a model."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.errors import UserError

UNKNOWN = "<UNK>"

# In fewer tokens than this most words occur once, so a corpus cannot spare them.
TINY_CORPUS = 1000

NORMALISATIONS: dict[str, Callable[[str], str]] = {
    "none": lambda word: word,
    "atis": lambda word: "DIGIT" * len(word) if word.isdecimal() else word.lower(),
}


@dataclass(frozen=True)
class Vocabulary:
    """Words and labels in the order of their ids. The words include ``<UNK>``."""

    words: tuple[str, ...]
    labels: tuple[str, ...]
    normalisation: str = "none"

    def __post_init__(self) -> None:
        if UNKNOWN not in self.words:
            raise ValueError(f"a vocabulary needs the word {UNKNOWN}")
        if self.normalisation not in NORMALISATIONS:
            raise ValueError(f"there is no normalisation called {self.normalisation!r}")

    @classmethod
    def from_training(cls, sentences: Sequence[Sentence]) -> "Vocabulary":
        """Leave out the words seen once, so that ``<UNK>`` has examples to learn from."""
        counts = Counter(word for sentence in sentences for word in sentence.words)
        least = 1 if counts.total() < TINY_CORPUS else 2
        words = {word for word, count in counts.items() if count >= least} | {UNKNOWN}
        labels = {label for sentence in sentences for label in sentence.labels}
        return cls(tuple(sorted(words)), tuple(sorted(labels)))

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> "Vocabulary":
        """The inverse of `to_dict`."""
        return cls(tuple(saved["words"]), tuple(saved["labels"]), saved["normalisation"])

    def to_dict(self) -> dict[str, Any]:
        """Plain lists and strings, for JSON."""
        return {
            "words": list(self.words),
            "labels": list(self.labels),
            "normalisation": self.normalisation,
        }

    def word_ids(self, words: Iterable[str]) -> NDArray[np.int32]:
        """Look each word up as it is, then normalised; failing both, it is ``<UNK>``."""
        ids, normalise = self._word_index, NORMALISATIONS[self.normalisation]
        forms = (word if word in ids else normalise(word) for word in words)
        return np.array([ids.get(form, ids[UNKNOWN]) for form in forms], dtype=np.int32)

    def label_ids(self, labels: Iterable[str]) -> NDArray[np.int32]:
        """Number training labels. Others may have no id, so scores compare the strings."""
        try:
            return np.array([self._label_index[label] for label in labels], dtype=np.int32)
        except KeyError as label:
            raise UserError(f"The label {label} is not in the training data.") from None

    @cached_property
    def _word_index(self) -> dict[str, int]:
        return {word: i for i, word in enumerate(self.words)}

    @cached_property
    def _label_index(self) -> dict[str, int]:
        return {label: i for i, label in enumerate(self.labels)}
