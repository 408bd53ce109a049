"""A corpus: sentences split for training, validation and testing."""

import hashlib
import json
import random
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.vocabulary import Vocabulary

Split = tuple[Sentence, ...]


@dataclass(frozen=True)
class Corpus:
    """Three splits, and the vocabulary with which a model should read them."""

    name: str
    train: Split = field(repr=False)
    valid: Split = field(repr=False)
    test: Split = field(repr=False)
    vocabulary: Vocabulary = field(repr=False)
    synthetic: bool = False
    fold: int | None = None
    remarks: tuple[str, ...] = ()  # what was passed over in reading
    held_out: bool = False  # whether `valid` is only a loan from the user's training sentences

    @property
    def title(self) -> str:
        """The name to display, such as "atis, fold 0"."""
        title = self.name if self.fold is None else f"{self.name}, fold {self.fold}"
        return f"{title} (synthetic)" if self.synthetic else title

    def for_validation(self) -> "Corpus":
        """With no test split, and no validation sentence that training has too."""
        return replace(self, valid=not_repeating(self.valid, self.train), test=())

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that a model can see, whatever the corpus is called or stored in."""
        splits = [
            [_content(sentence) for sentence in split]
            for split in (self.train, self.valid, self.test)
        ]
        content = json.dumps([splits, self.vocabulary.to_dict()], default=_digest)
        return _digest(content.encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _content(sentence: Sentence) -> tuple[object, ...]:
    turn = sentence.turn and (sentence.turn.dialogue, sentence.turn.number, sentence.turn.prompt)
    extras = (sentence.intent, turn, sentence.classes)
    # Runs resume by the fingerprint, so a field that a corpus lacks must not change it.
    said = [sentence.transcript.words] if sentence.transcript else []
    return (sentence.words, sentence.labels, *(extras if any(extras) else ()), *said)


def repeating(split: Iterable[Sentence], train: Iterable[Sentence]) -> Split:
    """The sentences whose words are those of a training sentence."""
    trained = {sentence.words for sentence in train}
    return tuple(sentence for sentence in split if sentence.words in trained)


def not_repeating(split: Iterable[Sentence], train: Iterable[Sentence]) -> Split:
    """The other sentences."""
    trained = {sentence.words for sentence in train}
    return tuple(sentence for sentence in split if sentence.words not in trained)


def hold_out(sentences: Split, seed: int) -> tuple[Split, Split]:
    """Set a random tenth aside for validation, in whole dialogues.

    A lone sentence or dialogue has to serve as both splits.
    """
    heard = {s.transcript for s in sentences if s.transcript}  # each stays with what was heard
    said = (s.said for s in sentences)
    units = [
        s.turn.dialogue if s.turn else s if heard and s in heard else i for i, s in enumerate(said)
    ]
    # Unlike sample() and shuffle(), random() is promised to be the same on every Python.
    draw = random.Random(seed).random
    shuffled = sorted(dict.fromkeys(units), key=lambda _: draw())
    held = set(shuffled[: max(1, len(shuffled) // 10)])
    train = tuple(s for unit, s in zip(units, sentences, strict=True) if unit not in held)
    valid = tuple(s for unit, s in zip(units, sentences, strict=True) if unit in held)
    return train or valid, valid
