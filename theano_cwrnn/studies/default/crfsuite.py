"""The CRFsuite peer (Okazaki, 2007), which the default tagger is held against."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import conlleval
from theano_cwrnn.corpus import Corpus, Sentence, spelling
from theano_cwrnn.corpus.schemes import detect_scheme
from theano_cwrnn.corpus.spelling import spellings
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.files import write_atomically
from theano_cwrnn.inference.evaluation import Evaluation, Score
from theano_cwrnn.inference.tagged import Prediction
from theano_cwrnn.lab.trials.trial import other_f1s

CLEAN = "clean"  # the name of a corpus's own test split, among other tests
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


def scores_on(corpus: Corpus, tests: Mapping[str, Split], folder: Path) -> dict[str, float]:
    """The F1 on the test split and on these others. The model is kept in the folder."""
    if not (model := folder / "crfsuite" / f"{run_name(corpus)}.model").exists():
        with TemporaryDirectory() as scratch:
            train(corpus.train, trained := f"{scratch}/model")
            write_atomically(model, Path(trained).read_bytes())
    tag = load(str(model))

    def score(sentences: Split) -> Score:
        rows = tag([sentence.words for sentence in sentences])
        predictions = [Prediction(row, []) for row in rows]
        return Evaluation(sentences, predictions, detect_scheme(rows)).score

    return other_f1s({CLEAN: corpus.test, **tests}, score)


def run_name(corpus: Corpus) -> str:
    """Changes with the data, the library and the features."""
    code = b"".join(Path(file).read_bytes() for file in (__file__, spelling.__file__))
    causes = (corpus.fingerprint + version("python-crfsuite")).encode() + code
    return hashlib.sha256(causes).hexdigest()[:12]
