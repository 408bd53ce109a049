"""Turn what the user typed, a corpus's name or a path, into sentences."""

import os
from pathlib import Path

from theano_cwrnn.corpus.atis import load_atis
from theano_cwrnn.corpus.columns import read_columns
from theano_cwrnn.corpus.conll2000 import load_conll2000
from theano_cwrnn.corpus.demo import load_demo
from theano_cwrnn.corpus.mit_restaurant import load_mit_restaurant
from theano_cwrnn.corpus.sgd_flights import load_sgd_flights
from theano_cwrnn.corpus.snips import load_snips
from theano_cwrnn.corpus.splits import Corpus, Split, hold_out
from theano_cwrnn.corpus.vocabulary import Vocabulary
from theano_cwrnn.errors import UserError

WITH_FOLDS = {"atis": load_atis}
WITHOUT_FOLDS = {
    "conll2000": load_conll2000,
    "demo": load_demo,
    "mit-restaurant": load_mit_restaurant,
    "sgd-flights": load_sgd_flights,
    "snips": load_snips,
}
CORPUS_NAMES = (*WITH_FOLDS, *WITHOUT_FOLDS)


def load_corpus(
    data: str | Path, *, fold: int = 0, valid: Path | None = None, seed: int = 0
) -> Corpus:
    """A named corpus, or a file to train on.

    A file has no test split. Without a `valid` file, `seed` picks its validation sentences.
    """
    if valid is not None and _is_name(data):
        raise UserError(f"{data} has its own validation split. Leave out {valid}.")
    source = _load(data, fold)
    if isinstance(source, Corpus):
        return source
    train, held = hold_out(source, seed) if valid is None else (source, read_columns(Path(valid)))
    return Corpus(Path(data).name, train, held, (), Vocabulary.from_training(train))


def load_test_sentences(data: str | Path, *, fold: int = 0) -> Split:
    """A named corpus's test split, or all the sentences of a file."""
    source = _load(data, fold)
    return source.test if isinstance(source, Corpus) else source


def _is_name(data: str | Path) -> bool:
    # Path("./demo") loses its dot, but still means the file.
    return str(data).lower() in CORPUS_NAMES and not (isinstance(data, Path) and data.is_file())


def _load(data: str | Path, fold: int) -> Corpus | Split:
    name = str(data).lower() if _is_name(data) else None
    if name in WITH_FOLDS:
        return WITH_FOLDS[name](fold)
    if fold != 0:
        raise UserError(f"{data} has no folds. Leave the fold at 0.")
    if name in WITHOUT_FOLDS:
        return WITHOUT_FOLDS[name]()
    if not os.path.exists(data):  # noqa: PTH110  (Path.exists raises on a name too long)
        raise UserError(
            f"There is no file or corpus called '{data}'. "
            f"Give a file of CoNLL columns, or one of: {', '.join(CORPUS_NAMES)}."
        )
    return read_columns(Path(data))
