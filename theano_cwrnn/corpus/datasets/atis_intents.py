"""The thesis's ATIS, with each sentence's intent from the copy of Hakkani-Tür et al. (2016)."""

import re
from collections.abc import Iterator
from dataclasses import replace

from theano_cwrnn.corpus.datasets.atis import load_atis
from theano_cwrnn.corpus.datasets.downloads import GITHUB, Mirror, fetch
from theano_cwrnn.corpus.files import read_file
from theano_cwrnn.corpus.splits import Corpus, Split
from theano_cwrnn.corpus.vocabulary import UNKNOWN, Vocabulary

FOLDER = f"{GITHUB}/yvchen/JointSLU/fad79658f343e98c1737fcfe563e76069b62f064/data"
SHA256 = {
    "atis-2.train.w-intent.iob": "c4b1fe74c23b226814ca0cb905eb68190226f3954799277a873a7d29347b7d0e",
    "atis-2.dev.w-intent.iob": "99385eebb9295a214ed8a1c0cc547eb8e8d0618c2a4f1094720d52d8902f7ffc",
    "atis.test.w-intent.iob": "744bc272bce1c6a828df7b5580b47a4aee2ad2019e5d2376c348bea1c15f0d6e",
}
_BEFORE_CLITIC = re.compile(r"(?<=\w)(?='[a-z]+$)")


def load_atis_intents(fold: int) -> Corpus:
    """Words, labels and splits are those of ``atis``, so that scores compare."""
    atis = load_atis(fold)
    intents = {
        tuple(_as_in_atis(sentence.words, atis.vocabulary)): sentence.intent
        for split in read_atis_text()
        for sentence in split
    }

    def joined(split: Split) -> Split:
        return tuple(replace(sentence, intent=intents[sentence.words]) for sentence in split)

    train, valid, test = map(joined, (atis.train, atis.valid, atis.test))
    return replace(atis, name="atis-intents", train=train, valid=valid, test=test)


def read_atis_text() -> list[Split]:
    """The two files of training sentences, and then the test sentences."""
    files = (fetch("atis-text", Mirror(f"{FOLDER}/{name}", each)) for name, each in SHA256.items())
    return [read_file(file).sentences for file in files]


def _as_in_atis(words: tuple[str, ...], vocabulary: Vocabulary) -> Iterator[str]:
    """That copy has real digits and rare words, and "i'd" as one word."""
    for word in words:
        for part in [word] if vocabulary.knows(word) else _BEFORE_CLITIC.split(word):
            yield vocabulary.form(part) if vocabulary.knows(part) else UNKNOWN
