"""Starting from word vectors that were trained elsewhere (§4.2.1)."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from theano_cwrnn.corpus import UNKNOWN, Corpus
from theano_cwrnn.corpus.vectors import Vector, coverage, read_vectors
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.fitting import fit_vocabulary, for_saving, training_sentences


@dataclass(frozen=True)
class Pretrained:
    """The vectors of a model's words, and its settings with an embedding of their size."""

    settings: Settings
    embeddings: dict[str, Vector]
    coverage: str

    @classmethod
    def read(
        cls, path: str | Path, settings: Settings, corpus: Corpus, encoding: str = "utf-8"
    ) -> "Pretrained":
        saved = for_saving(settings, corpus.held_out)
        train = training_sentences(saved, corpus.train, corpus.valid)
        vocabulary = fit_vocabulary(saved, corpus.vocabulary, train)
        found = read_vectors(path, (word for word in vocabulary.words if word != UNKNOWN), encoding)
        sized = settings.replace(embedding=len(next(iter(found.values()))))
        return cls(sized, found, coverage(found, vocabulary, train))


def fingerprint(embeddings: dict[str, Vector]) -> str:
    """Changes with the vectors that are used, and not with their file's name."""
    parts = (word.encode() + vector.tobytes() for word, vector in embeddings.items())
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]
