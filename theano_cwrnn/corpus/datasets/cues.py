"""A synthetic task that only memory can solve: label "?" by a cue some words before it."""

import random

from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Corpus
from theano_cwrnn.corpus.vocabulary import Vocabulary

SIZES = (300, 100, 200)
FILLERS = "abcdefgh"


def cue_corpus(distance: int, kinds: int, offsets: int) -> Corpus:
    """The cue is word 0 to ``offsets - 1``, and "?" comes ``distance`` words after it."""
    draw = random.Random(distance).random

    def below(limit: int) -> int:
        return int(draw() * limit)

    def sentence() -> Sentence:
        kind, offset = below(kinds), below(offsets)
        words = [FILLERS[below(len(FILLERS))] for _ in range(offset + distance)]
        words[offset] = f"cue{kind}"
        return Sentence((*words, "?"), (*["O"] * len(words), f"B-cue{kind}"))

    train, valid, test = (tuple(sentence() for _ in range(size)) for size in SIZES)
    name = f"cue {distance} words back"
    return Corpus(name, train, valid, test, Vocabulary.from_training(train), synthetic=True)
