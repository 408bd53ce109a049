"""New training sentences from old, afresh in each epoch."""

import numpy as np

from theano_cwrnn.corpus import UNKNOWN, Vocabulary
from theano_cwrnn.inference.encoding import Encoded, spans_of
from theano_cwrnn.settings import Settings

SWAPPED_AFFIXES = 0.5
_OF_THE_WORD = ("words", "features")  # other columns belong to its place in the sentence
_FIRST_AFFIX = 2  # among the features, after the word and its shape


def augmented(
    examples: Encoded,
    passes: int,
    settings: Settings,
    vocabulary: Vocabulary,
    rng: np.random.Generator,
) -> Encoded:
    """The examples so many times over, changed as the settings ask."""
    examples = repeated(examples, passes) if passes > 1 else examples
    if settings.swap_rate:
        examples = swap_values(examples, vocabulary, settings.swap_rate, rng)
    if settings.word_dropout:
        examples = drop_words(examples, vocabulary, settings.word_dropout, rng, passes)
    if settings.spelling:
        examples = swap_affixes(examples, vocabulary, SWAPPED_AFFIXES, rng)
        examples = drop_spellings(examples, settings.spelling_dropout, rng)
    return examples


def repeated(examples: Encoded, times: int) -> Encoded:
    """The sentences over again."""
    columns = {name: np.concatenate([column] * times) for name, column in examples.columns.items()}
    return Encoded(columns, spans_of(np.tile(np.diff(examples.spans).ravel(), times)))


def swap_values(
    examples: Encoded, vocabulary: Vocabulary, rate: float, rng: np.random.Generator
) -> Encoded:
    """Replace a share of the chunks by the words of another chunk of the same slot."""
    names, labels = vocabulary.labels, examples.columns["labels"]
    ids = {name: i for i, name in enumerate(names)}
    continued_by = np.array([ids.get(f"I{name[1:]}", -1) for name in names], np.int32)

    # A stretch is a chunk, or a word outside any.
    starts = np.flatnonzero(np.array([name[0] != "I" for name in names])[labels])
    sizes, opening = np.diff(starts, append=len(labels)), labels[starts]
    by_slot, counts = np.argsort(opening, kind="stable"), np.bincount(opening)
    donors = by_slot[(np.cumsum(counts) - counts)[opening] + rng.integers(counts[opening])]
    swapped = (opening != ids["O"]) & (rng.random(len(starts)) < rate)
    taken = np.where(swapped, donors, np.arange(len(starts)))

    old_sizes, sizes = sizes, sizes[taken]
    offsets = np.concatenate([[0], np.cumsum(sizes)])
    within = np.arange(offsets[-1]) - np.repeat(offsets[:-1], sizes)
    word, first = np.repeat(starts[taken], sizes) + within, np.repeat(starts, sizes)
    # A new value ends where the old one did, which is where that sets a bit of history.
    place = np.maximum(first, np.repeat(starts + old_sizes - sizes, sizes) + within)
    columns = {n: c[word if n in _OF_THE_WORD else place] for n, c in examples.columns.items()}
    columns["labels"] = np.where(within == 0, labels[first], continued_by[labels[first]])
    return Encoded(columns, offsets[np.searchsorted(starts, examples.spans)])


def drop_words(
    examples: Encoded, vocabulary: Vocabulary, rate: float, rng: np.random.Generator, times: int
) -> Encoded:
    """Hide words but not their spelling: one seen once at this rate, commoner ones less often.

    The examples are the corpus so many ``times``.
    """
    words, features = examples.columns["words"], examples.columns["features"].copy()
    counts = np.bincount(words)[words] / times
    hidden = rng.random(len(words)) < rate / (rate + (1 - rate) * counts)
    features[hidden, 0] = vocabulary.words.index(UNKNOWN)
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
    hidden = np.flatnonzero(features[:, 0] == vocabulary.words.index(UNKNOWN))
    takers = hidden[rng.random(len(hidden)) < rate]
    features[takers, _FIRST_AFFIX:] = features[rng.choice(hidden, len(takers)), _FIRST_AFFIX:]
    return Encoded(examples.columns | {"features": features}, examples.spans)


def drop_spellings(examples: Encoded, rate: float, rng: np.random.Generator) -> Encoded:
    """Hide each affix and shape at this rate, as if it had never been seen."""
    features = examples.columns["features"].copy()
    spellings = features[:, 1:]
    spellings[rng.random(spellings.shape, np.float32) < rate] = -1
    return Encoded(examples.columns | {"features": features}, examples.spans)
