"""Values from a user's lists, ready to be swapped into training sentences."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from theano_cwrnn.corpus import Vocabulary
from theano_cwrnn.corpus.values.matching import SlotList
from theano_cwrnn.inference.encoding import Encoded, encode
from theano_cwrnn.inference.tokenising import Splitter

MOST_SWAPPED = 5000  # values of one list. The gazetteer still finds them all


def listed_values(lists: Sequence[SlotList], vocabulary: Vocabulary) -> Encoded | None:
    """Each as a sentence, split as tagging would split it. Its words all have its slot's B."""
    split, values, openings = Splitter(vocabulary).words, [], []
    for each in lists:
        drawn = random.Random(0).sample(each.values, min(len(each.values), MOST_SWAPPED))
        phrases = [words for value in drawn if (words := split(value))]
        for slot in each.slots:
            values += phrases
            openings += [f"B-{slot}" if slot else "B"] * len(phrases)
    encoded = encode(values, replace(vocabulary, history=None, parsed=False))
    encoded.columns["labels"] = np.repeat(vocabulary.label_ids(openings), encoded.lengths)
    return encoded if values else None
