"""Turn what the user typed, a corpus's name or a path, into sentences."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from theano_cwrnn.corpus.datasets.atis import load_atis
from theano_cwrnn.corpus.datasets.atis_intents import load_atis_intents
from theano_cwrnn.corpus.datasets.atis_recognised import load_atis_recognised
from theano_cwrnn.corpus.datasets.clinc150 import load_clinc150
from theano_cwrnn.corpus.datasets.conll2000 import load_conll2000
from theano_cwrnn.corpus.datasets.demo import load_demo
from theano_cwrnn.corpus.datasets.hwu64 import load_hwu64
from theano_cwrnn.corpus.datasets.masakhaner import load_amharic
from theano_cwrnn.corpus.datasets.mit_restaurant import load_mit_restaurant
from theano_cwrnn.corpus.datasets.sgd_flights import load_sgd_flights
from theano_cwrnn.corpus.datasets.snips import load_snips
from theano_cwrnn.corpus.datasets.weibo import load_weibo
from theano_cwrnn.corpus.datasets.wnut17 import load_wnut17
from theano_cwrnn.corpus.files import read_paths
from theano_cwrnn.corpus.reading.contents import Contents
from theano_cwrnn.corpus.reading.options import Reading
from theano_cwrnn.corpus.splits import Corpus, Split, hold_out
from theano_cwrnn.corpus.values.known import KnownValues
from theano_cwrnn.corpus.vocabulary import Vocabulary
from theano_cwrnn.errors import UserError

Data = str | Path | Sequence[str | Path]  # a name, or one or more files and folders

WITH_FOLDS = {"atis": load_atis, "atis-intents": load_atis_intents}
WITHOUT_FOLDS = {
    "atis-recognised": load_atis_recognised,
    "clinc150": load_clinc150,
    "conll2000": load_conll2000,
    "demo": load_demo,
    "hwu64": load_hwu64,
    "masakhaner-amharic": load_amharic,
    "mit-restaurant": load_mit_restaurant,
    "sgd-flights": load_sgd_flights,
    "snips": load_snips,
    "weibo": load_weibo,
    "wnut17": load_wnut17,
}
CORPUS_NAMES = (*WITH_FOLDS, *WITHOUT_FOLDS)


def load_corpus(
    data: Data,
    *,
    fold: int = 0,
    valid: Path | None = None,
    seed: int = 0,
    reading: Reading | None = None,
) -> Corpus:
    """A named corpus, or files and folders to train on.

    A plain file has no test split. With no validation split and no `valid` file, `seed` picks one.
    """
    if valid is not None and corpus_name(data):
        raise _two_validation_splits(data, valid)
    source = _load(data, fold, reading)
    if isinstance(source, Corpus):
        return source
    train, own = split_of(source, "train", data), source.splits if source.divided else {}
    remarks, values = source.remarks, source.values
    held_out = False
    if valid is not None:
        if "valid" in own:
            raise _two_validation_splits(data, valid)
        given = read_paths([Path(valid)], reading or Reading()).as_held_out(valid)
        held, remarks = split_of(given, "valid", valid), remarks + given.remarks
        values = KnownValues.joined([given.values, values])
    elif "valid" in own:
        held = own["valid"]
    else:
        train, held = hold_out(train, seed)
        held_out = held is not train
    name = title_of([Path(path).absolute().name for path in _listed(data)])
    # A run records this name, and must not pass for one on the named corpus.
    name = f"{name} (local)" if name in CORPUS_NAMES else name
    vocabulary = replace(source.vocabulary or Vocabulary.from_training(train), values=values)
    test = own.get("test", ())
    return Corpus(name, train, held, test, vocabulary, remarks=remarks, held_out=held_out)


def load_test_sentences(data: Data, *, fold: int = 0, reading: Reading | None = None) -> Split:
    """The test split of whatever has splits, or else all the sentences."""
    return split_of(load_contents(data, fold=fold, reading=reading), "test", data)


def load_contents(data: Data, *, fold: int = 0, reading: Reading | None = None) -> Contents:
    """Every sentence, in the splits that it came in."""
    source = _load(data, fold, reading)
    if isinstance(source, Contents):
        return source
    splits = {"train": source.train, "valid": source.valid, "test": source.test}
    return Contents("synthetic corpus" if source.synthetic else "named corpus", splits)


def split_of(source: Contents, name: str, data: Data) -> Split:
    """The split of that name, or all of a source that has none."""
    if not source.divided:
        return source.sentences
    if name not in source.splits:
        raise UserError(
            f"{title_of(data)} has {' and '.join(source.splits)} splits, but no {name} split. "
            "Give one file, or take a split out with cwrnn convert --split."
        )
    return source.splits[name]


def _two_validation_splits(data: Data, valid: Path) -> UserError:
    return UserError(f"{title_of(data)} has its own validation split. Leave out {valid}.")


def corpus_name(data: Data) -> str | None:
    """The named corpus that is meant, if one is."""
    first, *others = _listed(data)
    # Path("./demo") loses its dot, but still means the file.
    is_path = others or (isinstance(first, Path) and first.exists())
    return name if (name := str(first).lower()) in CORPUS_NAMES and not is_path else None


def title_of(data: Data) -> str:
    """For a message."""
    first, *others = _listed(data)
    return f"{first} and {len(others):,} more" if others else str(first)


def _listed(data: Data) -> Sequence[str | Path]:
    if not (listed := [data] if isinstance(data, str | os.PathLike) else list(data)):
        raise UserError("The list of files is empty. Give at least one.")
    return listed


def _load(data: Data, fold: int, reading: Reading | None) -> Corpus | Contents:
    name = corpus_name(data)
    if name in WITH_FOLDS:
        return WITH_FOLDS[name](fold)
    if fold != 0:
        raise UserError(f"{title_of(data)} has no folds. Leave the fold at 0.")
    if name in WITHOUT_FOLDS:
        return WITHOUT_FOLDS[name]()
    for path in _listed(data):
        if os.path.exists(path):  # noqa: PTH110  (Path.exists raises on a name too long)
            continue
        if corpus_name(path):
            raise UserError(f"Give {path} alone. To add files to it, first cwrnn convert it.")
        raise UserError(
            f"There is no file or corpus called '{path}'. "
            f"Give a file, a folder, or one of: {', '.join(CORPUS_NAMES)}."
        )
    return read_paths(list(map(Path, _listed(data))), reading or Reading())
