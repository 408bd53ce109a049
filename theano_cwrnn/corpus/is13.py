"""Read the Python 2 pickles of the "is13" recipe, without running code from them."""

import gzip
import pickle
from pathlib import Path
from typing import Any

import numpy as np

from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.corpus.vocabulary import Vocabulary
from theano_cwrnn.errors import UserError

ALLOWED = {
    # NumPy 2 moved this function, so ask an array for it.
    "numpy.core.multiarray._reconstruct": np.empty(0).__reduce__()[0],
    "numpy.ndarray": np.ndarray,
    "numpy.dtype": np.dtype,
}


class _ArrayUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (wanted := f"{module}.{name}") not in ALLOWED:
            raise pickle.UnpicklingError(f"it asks for {wanted}, and only arrays are allowed")
        return ALLOWED[wanted]


def read_is13(path: Path) -> tuple[Split, Split, Split, Vocabulary]:
    """The training, validation and test splits, and the pickle's own numbering."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            *splits, dictionaries = _ArrayUnpickler(file, encoding="latin1").load()
    except (pickle.UnpicklingError, EOFError, OSError) as error:
        raise UserError(f"Cannot read {path} as an is13 pickle: {error}.") from None
    vocabulary = Vocabulary(
        words=_in_id_order(dictionaries["words2idx"]),
        labels=_in_id_order(dictionaries["labels2idx"]),
        normalisation="atis",
    )
    train, valid, test = (_spell_out(split, vocabulary) for split in splits)
    return train, valid, test, vocabulary


def _in_id_order(ids: dict[str, int]) -> tuple[str, ...]:
    return tuple(sorted(ids, key=ids.__getitem__))


def _spell_out(split: Any, vocabulary: Vocabulary) -> Split:
    # The entity column marks the slots and their boundaries, so it must never reach a model.
    word_ids, _entities, label_ids = split
    return tuple(
        Sentence(
            tuple(vocabulary.words[i] for i in words.tolist()),
            tuple(vocabulary.labels[i] for i in labels.tolist()),
        )
        for words, labels in zip(word_ids, label_ids, strict=True)
    )
