"""The CRFsuite peer (Okazaki, 2007), which the default tagger is held against."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any

import conlleval
from theano_cwrnn.corpus import Corpus, Sentence
from theano_cwrnn.corpus.spelling import spellings

WINDOW = 9
# A usual elastic net, the same for every corpus.
TRAINING = {"c1": 0.1, "c2": 0.1, "max_iterations": 100, "feature.possible_transitions": True}

Words = Sequence[Sequence[str]]


def features(words: Sequence[str]) -> list[tuple[bytes, ...]]:
    """For each word: the window's words, its two bigrams, and the shape and affixes that we use.

    As bytes with no weights, which python-crfsuite takes without converting them.
    """
    margin = WINDOW // 2
    edge = [_of_word("")] * margin
    forms, own, *by_place = zip(*edge, *map(_of_word, words), *edge, strict=True)
    pairs = list(map(b" ".join, zip(forms[margin - 1 :], forms[margin:], strict=False)))
    columns = [column[place:] for place, column in enumerate(by_place)]
    return [
        (*spelt, b"<" + left, b">" + right, *window)
        for spelt, left, right, window in zip(
            own[margin:-margin], pairs, pairs[1:], zip(*columns, strict=False), strict=False
        )
    ]


@cache
def _of_word(word: str) -> tuple[Any, ...]:
    """Its form, its own features, and the one that it gives at each place of a window."""
    form = word.lower()
    own = tuple(name.encode() for name in ("bias", *spellings(form, word)))
    return form.encode(), own, *(f"{place}={form}".encode() for place in range(WINDOW))


def train(sentences: Iterable[Sentence], model: str) -> None:
    from pycrfsuite import Trainer

    trainer = Trainer("lbfgs", TRAINING, verbose=False)
    for sentence in sentences:
        trainer.append(features(sentence.words), sentence.labels)
    trainer.train(model)


def load(model: str) -> Callable[[Words], Words]:
    """The counterpart of `Tagger.predict`."""
    from pycrfsuite import Tagger

    tagger = Tagger()
    tagger.open(model)
    return lambda sentences: [tagger.tag(features(words)) for words in sentences]


def validation_f1(corpus: Corpus) -> float:
    """Train, score, and keep no model."""
    with TemporaryDirectory() as folder:
        train(corpus.train, model := f"{folder}/model")
        predicted = load(model)([sentence.words for sentence in corpus.valid])
    return conlleval.score([sentence.labels for sentence in corpus.valid], predicted).f1
