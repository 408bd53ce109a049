"""Starting from word vectors that were trained elsewhere (§4.2.1)."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from theano_cwrnn.corpus import UNKNOWN, Corpus
from theano_cwrnn.corpus.vectors import Vector, coverage, read_vectors
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.fitting import fit_vocabulary, training_sentences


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
        kept = replace(settings, refit=settings.refit or corpus.held_out)
        train = training_sentences(kept, corpus.train, corpus.valid)
        vocabulary = fit_vocabulary(kept, corpus.vocabulary, train)
        found = read_vectors(path, (word for word in vocabulary.words if word != UNKNOWN), encoding)
        sized = replace(settings, embedding=len(next(iter(found.values()))))
        return cls(sized, found, coverage(found, vocabulary, train))

    @property
    def fingerprint(self) -> str:
        """Changes with the vectors that are used, and not with the file's name."""
        parts = (word.encode() + vector.tobytes() for word, vector in self.embeddings.items())
        return hashlib.sha256(b"".join(parts)).hexdigest()[:16]
