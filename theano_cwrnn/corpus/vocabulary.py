"""The numbering of words and labels, which is saved with a model."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus.cuts import keeps_runs_whole, learn_cuts, mostly_characters
from theano_cwrnn.corpus.history import History
from theano_cwrnn.corpus.keywords import Keywords
from theano_cwrnn.corpus.noise.disfluencies import Disfluencies
from theano_cwrnn.corpus.noise.speller import Speller
from theano_cwrnn.corpus.pretrained.table import MOST_PIECES, PieceTable
from theano_cwrnn.corpus.remembered import Remembered
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.spelling import LONGEST_AFFIXES, SPELLINGS_A_WORD, spellings
from theano_cwrnn.corpus.values.gazetteer import UNLISTED, Gazetteer
from theano_cwrnn.corpus.values.known import KnownValues
from theano_cwrnn.corpus.values.seen import SeenValues
from theano_cwrnn.corpus.word_classes import WordClasses
from theano_cwrnn.errors import UserError

UNKNOWN = "<UNK>"

# In fewer tokens than this most words occur once, so a corpus cannot spare them.
TINY_CORPUS = 1000

NORMALISATIONS: dict[str, Callable[[str], str]] = {
    "none": lambda word: word,
    "lower": str.lower,
    "atis": lambda word: "DIGIT" * len(word) if word.isdecimal() else word.lower(),
}
_PARTS: dict[str, Callable[..., object]] = {
    "values": KnownValues,
    "gazetteer": Gazetteer,
    "pretrained": PieceTable,
    "keywords": Keywords,
    "seen_values": SeenValues,
    "speller": Speller,
    "disfluencies": Disfluencies,
}


@dataclass(frozen=True)
class Vocabulary:
    """Words and labels in the order of their ids. The words include ``<UNK>``.

    With a ``scheme`` the labels are IOB2, and predictions are put back into that scheme.
    """

    words: tuple[str, ...]
    labels: tuple[str, ...]
    normalisation: str = "none"
    scheme: str | None = None
    spellings: tuple[str, ...] = ()  # numbered after the words
    cased: bool = False  # whether a word's shape shows its capitals
    intents: tuple[str, ...] = ()
    history: History | None = None
    cuts: tuple[str, ...] = ()  # rules for cutting words of raw text, from `learn_cuts`
    whole_runs: bool = False  # whether "2024" is one word, though most words are characters
    parsed: bool = False  # whether the model reads each sentence's dependency parse
    values: KnownValues = field(default_factory=KnownValues, hash=False)  # a model's has no lists
    gazetteer: Gazetteer | None = field(default=None, hash=False)  # numbered after the spellings
    pretrained: PieceTable | None = None
    keywords: Keywords | None = None
    seen_values: SeenValues | None = field(default=None, hash=False)
    speller: Speller | None = field(default=None, hash=False)
    disfluencies: Disfluencies | None = field(default=None, hash=False)  # if they are passed over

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
        values: dict[str, Any] = {k: tuple(v) if type(v) is list else v for k, v in saved.items()}
        if history := saved.get("history"):
            values["history"] = History(**history | {"classes": WordClasses(**history["classes"])})
        values |= {name: kind(**saved[name]) for name, kind in _PARTS.items() if name in saved}
        return cls(**values)

    def to_dict(self) -> dict[str, Any]:
        """Plain values and bytes, less the parts that are not in use."""
        in_use = ((name, value) for name, value in asdict(self).items() if getattr(self, name))
        return {name: list(value) if type(value) is tuple else value for name, value in in_use}

    @property
    def size(self) -> int:
        """How many features have an embedding: words, spellings and places in a listed value."""
        return (
            len(self.words) + len(self.spellings) + (self.gazetteer.size if self.gazetteer else 0)
        )

    @property
    def unknown_id(self) -> int:
        return self._word_index[UNKNOWN]

    @property
    def spelling_columns(self) -> slice:
        """In `feature_ids`: the shape, then the affixes."""
        return slice(1, 1 + SPELLINGS_A_WORD * bool(self.spellings))

    @property
    def meant_column(self) -> int:
        """In `feature_ids`: the speller's, if there is one."""
        return int(self.spelling_columns.stop)

    @property
    def listing_column(self) -> int:
        """In `feature_ids`: the gazetteer's, if there is one."""
        return self.meant_column + bool(self.speller)

    @cached_property
    def meant_ids(self) -> NDArray[np.int32]:
        """For each word, what the speller would make of it if it were unknown."""
        return np.array(list(map(self._meant, self.words)), np.int32)

    def splitting_as(self, sentences: Sequence[Sentence]) -> "Vocabulary":
        """With what its words alone do not show of how these training sentences were split."""
        whole_runs = mostly_characters(self.words) and keeps_runs_whole(sentences)
        return replace(self, cuts=learn_cuts(sentences), whole_runs=whole_runs)

    def knows(self, word: str) -> bool:
        """Whether the word has an embedding of its own."""
        return self.form(word) in self._word_index

    def word_ids(self, words: Iterable[str]) -> NDArray[np.int32]:
        """Look each word up as it is, then normalised; failing both, it is ``<UNK>``."""
        ids, normalise = self._word_index, NORMALISATIONS[self.normalisation]
        forms = (word if word in ids else normalise(word) for word in words)
        return np.array([ids.get(form, ids[UNKNOWN]) for form in forms], dtype=np.int32)

    def feature_ids(self, sentences: Sequence[Sequence[str]]) -> NDArray[np.int32]:
        """A row for each word, in which -1 stands for something unknown.

        It has the word's id, and then any of: its spellings, the word that an unknown one may be
        a slip for, its place in a listed value, and its rows of the pretrained table.
        """
        joined = bytearray().join(map(self._features, chain.from_iterable(sentences)))
        listing = self.listing_column
        width = listing + bool(self.gazetteer) + MOST_PIECES * bool(self.pretrained)
        rows = np.frombuffer(joined, np.int32).reshape(-1, width)
        if self.gazetteer:
            found = np.fromiter(chain.from_iterable(map(self.gazetteer.features, sentences)), int)
            first = self.size - self.gazetteer.size
            rows[:, listing] = np.where(found == UNLISTED, found, first + found)
        return rows

    def bags(
        self, features: NDArray[np.int32], lengths: NDArray[np.int64]
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """What `Keywords` reads of sentences of these lengths: words, long affixes and listings."""
        affixes = [1 + place for place in LONGEST_AFFIXES if self.spellings]
        ids = features[:, [0, *affixes, *[self.listing_column] * bool(self.gazetteer)]]
        counted = (ids >= 0) & (ids != self.unknown_id)
        owners = np.repeat(np.arange(len(lengths)), lengths)
        return np.repeat(owners, counted.sum(axis=1)), ids[counted].astype(np.int64)

    def label_ids(self, labels: Iterable[str]) -> NDArray[np.int32]:
        """Number training labels. Others may have no id, so scores compare the strings."""
        try:
            return np.array([self._label_index[label] for label in labels], dtype=np.int32)
        except KeyError as label:
            raise UserError(f"The label {label} is not in the training data.") from None

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_dict, (self.to_dict(),)  # without the caches

    def form(self, word: str) -> str:
        """The word as it is if that is known, and else normalised."""
        return word if word in self._word_index else NORMALISATIONS[self.normalisation](word)

    def _meant(self, form: str) -> int:
        meant = self.speller and self.speller.meant(form)
        return self._word_index[meant] if meant else -1

    @cached_property
    def _features(self) -> Callable[[str], bytes]:
        words = self._word_index
        ids = {spelling: i for i, spelling in enumerate(self.spellings, len(words))}

        def features(word: str) -> bytes:
            form = self.form(word)
            written = word if self.cased else form
            spelt = spellings(form, written) if ids else []
            row = [words.get(form, words[UNKNOWN]), *[ids.get(each, -1) for each in spelt]]
            row += [-1 if form in words else self._meant(form)] if self.speller else []
            row += [UNLISTED] * bool(self.gazetteer)
            row += self.pretrained.pieces(written) if self.pretrained else []
            return array("i", row).tobytes()

        return Remembered(features).__getitem__

    @cached_property
    def _word_index(self) -> dict[str, int]:
        return {word: i for i, word in enumerate(self.words)}

    @cached_property
    def _label_index(self) -> dict[str, int]:
        return {label: i for i, label in enumerate(self.labels)}
