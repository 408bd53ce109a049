"""New training sentences from old, afresh in each epoch."""

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus import Vocabulary
from theano_cwrnn.corpus.values.gazetteer import UNLISTED
from theano_cwrnn.inference.encoding import Encoded
from theano_cwrnn.settings import Settings

SWAPPED_AFFIXES, SWAPPED_FROM_LISTS, DROPPED_LISTINGS = 0.5, 0.5, 0.3
_OF_THE_WORD = ("words", "features")  # other columns belong to its place in the sentence


def augmented(
    examples: Encoded,
    passes: int,
    settings: Settings,
    vocabulary: Vocabulary,
    rng: np.random.Generator,
    listed: Encoded | None = None,
) -> Encoded:
    """The examples, which are the corpus so many times over, changed as the settings ask."""
    if settings.swap_rate:
        examples = swap_values(examples, vocabulary, settings.swap_rate, rng, listed)
    if vocabulary.gazetteer:
        examples = drop_listings(examples, vocabulary, DROPPED_LISTINGS, rng)
    if settings.word_dropout:
        examples = drop_words(examples, vocabulary, settings.word_dropout, rng, passes)
    if settings.spelling:
        examples = swap_affixes(examples, vocabulary, SWAPPED_AFFIXES, rng)
        examples = drop_spellings(examples, vocabulary, settings.spelling_dropout, rng)
    return examples


def swap_values(
    examples: Encoded,
    vocabulary: Vocabulary,
    rate: float,
    rng: np.random.Generator,
    listed: Encoded | None = None,
) -> Encoded:
    """Replace a share of the chunks by the words of another chunk of the same slot.

    ``listed`` has values as sentences of one chunk. Half of their slots' swaps take one of them.
    """
    names, labels = vocabulary.labels, examples.columns["labels"]
    ids = {name: i for i, name in enumerate(names)}
    continued_by = np.array([ids.get(f"I{name[1:]}", -1) for name in names], np.int32)

    starts, old_sizes = _stretches(labels, vocabulary)
    opening = labels[starts]
    donors = _draw(opening, opening, rng)
    swapped = (opening != ids["O"]) & (rng.random(len(starts)) < rate)
    taken = np.where(swapped, donors, np.arange(len(starts)))
    sources, sizes, pool = starts[taken], old_sizes[taken], examples.columns
    if listed:
        offered = listed.columns["labels"][listed.first_words]
        from_list = (
            swapped & np.isin(opening, offered) & (rng.random(len(starts)) < SWAPPED_FROM_LISTS)
        )
        taken = _draw(opening[from_list], offered, rng)
        sources[from_list] = len(labels) + listed.first_words[taken]
        sizes[from_list] = listed.lengths[taken]
        pool = pool | {n: np.concatenate([pool[n], listed.columns[n]]) for n in _OF_THE_WORD}

    offsets = np.concatenate([[0], np.cumsum(sizes)])
    within = np.arange(offsets[-1]) - np.repeat(offsets[:-1], sizes)
    word, first = np.repeat(sources, sizes) + within, np.repeat(starts, sizes)
    # A new value ends where the old one did, which is where that sets a bit of history.
    place = np.maximum(first, np.repeat(starts + old_sizes - sizes, sizes) + within)
    columns = {n: c[word if n in _OF_THE_WORD else place] for n, c in pool.items()}
    columns["labels"] = np.where(within == 0, labels[first], continued_by[labels[first]])
    return Encoded(columns, offsets[np.searchsorted(starts, examples.spans)])


def drop_listings(
    examples: Encoded, vocabulary: Vocabulary, rate: float, rng: np.random.Generator
) -> Encoded:
    """Hide that a chunk is in a list, at this rate. No list is complete."""
    features = examples.columns["features"].copy()
    starts, sizes = _stretches(examples.columns["labels"], vocabulary)
    hidden = np.repeat(rng.random(len(starts)) < rate, sizes)
    features[hidden, vocabulary.listing_column] = UNLISTED
    return Encoded(examples.columns | {"features": features}, examples.spans)


def drop_words(
    examples: Encoded, vocabulary: Vocabulary, rate: float, rng: np.random.Generator, times: int
) -> Encoded:
    """Hide words but not their spelling: one seen once at this rate, commoner ones less often.

    The examples are the corpus so many ``times``.
    """
    words, features = examples.columns["words"], examples.columns["features"].copy()
    counts = np.bincount(words)[words] / times
    hidden = rng.random(len(words)) < rate / (rate + (1 - rate) * counts)
    features[hidden, 0] = vocabulary.unknown_id
    if vocabulary.speller:  # a new name may also be a letter away from a known word
        known = hidden & (words != vocabulary.unknown_id)
        features[known, vocabulary.meant_column] = vocabulary.meant_ids[words[known]]
    changed = {"features": features, "words": features[:, 0].copy()}
    return Encoded(examples.columns | changed, examples.spans)


def swap_affixes(
    examples: Encoded, vocabulary: Vocabulary, rate: float, rng: np.random.Generator
) -> Encoded:
    """Give a share of the hidden words the affixes of another hidden word.

    A word's own affixes were trained on it, and give it away. The network would learn to trust
    affixes far more than those of a new word deserve.
    """
    features = examples.columns["features"].copy()
    hidden = np.flatnonzero(features[:, 0] == vocabulary.unknown_id)
    takers = hidden[rng.random(len(hidden)) < rate]
    affixes = features[:, vocabulary.spelling_columns][:, 1:]
    affixes[takers] = affixes[rng.choice(hidden, len(takers))]
    return Encoded(examples.columns | {"features": features}, examples.spans)


def drop_spellings(
    examples: Encoded, vocabulary: Vocabulary, rate: float, rng: np.random.Generator
) -> Encoded:
    """Hide each affix and shape at this rate, as if it had never been seen."""
    features = examples.columns["features"].copy()
    spellings = features[:, vocabulary.spelling_columns]
    spellings[rng.random(spellings.shape, np.float32) < rate] = -1
    return Encoded(examples.columns | {"features": features}, examples.spans)


def _stretches(
    labels: NDArray[np.int32], vocabulary: Vocabulary
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The start and size of each chunk, and of each word outside any."""
    starts = np.flatnonzero(np.array([name[0] != "I" for name in vocabulary.labels])[labels])
    return starts, np.diff(starts, append=len(labels))


def _draw(
    wanted: NDArray[np.int32], offered: NDArray[np.int32], rng: np.random.Generator
) -> NDArray[np.int64]:
    """For each wanted label, a random one of the places at which it is offered."""
    by_label, counts = np.argsort(offered, kind="stable"), np.bincount(offered)
    return by_label[(np.cumsum(counts) - counts)[wanted] + rng.integers(counts[wanted])]
