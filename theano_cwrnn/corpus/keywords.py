"""How like each intent's training sentences a sentence is, as a bag of words and affixes."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

_ENTRY = np.dtype([("feature", "<i4"), ("intent", "<i4"), ("weight", "<f4")])


@dataclass(frozen=True)
class Keywords:
    """The mean TF-IDF vector of each intent, at unit length, as in Rocchio's classifier.

    A bag is two arrays: a sentence's number, and the id of a feature that it has.
    """

    intents: int
    weight: float  # of a cosine, beside a network's score
    rarities: bytes = field(repr=False)  # the inverse document frequency of each feature
    entries: bytes = field(repr=False)  # only those that are not zero, by feature

    @classmethod
    def fit(
        cls,
        owners: NDArray[np.int64],
        features: NDArray[np.int64],
        intents: NDArray[np.int64],
        weight: float,
    ) -> "Keywords":
        """``intents`` has one for each sentence."""
        n_intents = int(intents.max()) + 1
        owners, features = _distinct(owners, features)
        rarities = 1 + np.log((1 + len(intents)) / (1 + np.bincount(features)))
        pairs, places = np.unique(features * n_intents + intents[owners], return_inverse=True)
        entries = np.empty(len(pairs), _ENTRY)
        entries["feature"], entries["intent"] = np.divmod(pairs, n_intents)
        sums = np.bincount(places, _at_unit_length(rarities[features], owners))
        entries["weight"] = _at_unit_length(sums, entries["intent"])
        return cls(n_intents, weight, rarities.astype("<f4").tobytes(), entries.tobytes())

    def likeness(
        self, owners: NDArray[np.int64], features: NDArray[np.int64], sentences: int
    ) -> NDArray[np.float64]:
        """The cosine of each sentence and each intent."""
        rarities, entries, firsts = self._tables
        known = features < len(rarities)
        owners, features = _distinct(owners[known], features[known])
        weights = _at_unit_length(rarities[features], owners)
        counts = firsts[features + 1] - firsts[features]
        rows = np.repeat(firsts[features] - counts.cumsum() + counts, counts)
        met = entries[rows + np.arange(len(rows))]
        cells = np.repeat(owners * self.intents, counts) + met["intent"]
        sums = np.bincount(
            cells, np.repeat(weights, counts) * met["weight"], sentences * self.intents
        )
        return sums.reshape(sentences, self.intents).astype(np.float64)

    @cached_property
    def _tables(self) -> tuple[NDArray[np.float32], NDArray[np.void], NDArray[np.int64]]:
        rarities, entries = np.frombuffer(self.rarities, "<f4"), np.frombuffer(self.entries, _ENTRY)
        return rarities, entries, np.searchsorted(entries["feature"], np.arange(len(rarities) + 1))


def _distinct(
    owners: NDArray[np.int64], features: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    pairs = np.unique(owners << 32 | features)
    return pairs >> 32, pairs & 0xFFFFFFFF


def _at_unit_length(
    weights: NDArray[np.floating], groups: NDArray[np.integer]
) -> NDArray[np.float64]:
    return np.asarray(weights / np.sqrt(np.bincount(groups, weights**2))[groups])
