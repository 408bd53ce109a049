"""What a model learns from beside its sentences."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from theano_cwrnn.corpus import UNKNOWN, Corpus
from theano_cwrnn.corpus.class_lists import with_classes
from theano_cwrnn.corpus.noise.heard_files import Heard
from theano_cwrnn.corpus.pretrained.hub import read_model
from theano_cwrnn.corpus.pretrained.table import PieceTable
from theano_cwrnn.corpus.pretrained.text_vectors import Vector, coverage, read_vectors
from theano_cwrnn.corpus.values.files import with_values
from theano_cwrnn.corpus.values.matching import lists_for_slots
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.tokenising import Splitter
from theano_cwrnn.settings import Settings, models_with
from theano_cwrnn.training.fitting import fit_vocabulary, for_saving, training_sentences

COMMON_WORDS = 100_000  # that are kept from the top of a file of vectors


@dataclass(frozen=True)
class Prepared:
    """A corpus and settings with the sources read in, and what there is to say of them.

    ``embeddings`` are the first values of some words' own.
    """

    corpus: Corpus
    settings: Settings
    embeddings: Mapping[str, Vector] = field(default_factory=dict)
    remarks: Sequence[str] = ()


@dataclass(frozen=True)
class Sources:
    """A Hugging Face model, a text file of word vectors, files of values, and a word list.

    ``heard`` is a file of what a speech recogniser made of the corpus's sentences.
    """

    pretrained: str | Path | None = None
    vectors: str | Path | None = None
    values: Sequence[str | Path] = ()
    classes: str | Path | None = None
    heard: str | Path | None = None
    encoding: str = "utf-8"
    vectors_encoding: str | None = None  # if it differs

    def read(self, corpus: Corpus, settings: Settings) -> Prepared:
        if self.pretrained and self.vectors:
            raise UserError("Choose one of --pretrained and --vectors.")
        if self.classes and not settings.has("history"):
            raise UserError(
                f"{settings.model} reads no word classes. They are for {models_with('history')}."
            )
        corpus = with_classes(corpus, self.classes, self.encoding) if self.classes else corpus
        corpus = with_values(replace(corpus, remarks=()), self.values, self.encoding)
        if self.heard:
            corpus = _with_heard(corpus, settings, Path(self.heard), self.encoding)
            settings = settings.replace(spoken=settings.given.get("spoken", True))
        prepared = Prepared(
            corpus, settings, remarks=[*corpus.remarks, *_on_lists(corpus, settings)]
        )
        if self.pretrained:
            return replace(prepared, corpus=with_table(corpus, read_model(self.pretrained)))
        return self._with_vectors(Path(self.vectors), prepared) if self.vectors else prepared

    def _with_vectors(self, path: Path, prepared: Prepared) -> Prepared:
        """They start the training words' embeddings (§4.2.1), and are a table for all words."""
        corpus, saved = prepared.corpus, for_saving(prepared.settings, prepared.corpus.held_out)
        train = training_sentences(saved, corpus.train, corpus.valid)
        vocabulary = fit_vocabulary(saved, corpus.vocabulary, train)
        words = [word for word in vocabulary.words if word != UNKNOWN]
        found, common = read_vectors(
            path, words, self.vectors_encoding or self.encoding, COMMON_WORDS
        )
        return Prepared(
            with_table(corpus, PieceTable.of_words(common or found)),
            prepared.settings.replace(embedding=len(next(iter(found.values())))),
            found,
            [*prepared.remarks, coverage(found, vocabulary, train)],
        )


def with_table(corpus: Corpus, table: PieceTable | None) -> Corpus:
    return replace(corpus, vocabulary=replace(corpus.vocabulary, pretrained=table))


def fingerprint(embeddings: Mapping[str, Vector]) -> str:
    """Changes with the vectors that are used, and not with their file's name."""
    parts = (word.encode() + vector.tobytes() for word, vector in embeddings.items())
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def _with_heard(corpus: Corpus, settings: Settings, path: Path, encoding: str) -> Corpus:
    """What was heard of a sentence goes to that sentence's split."""
    heard = Heard.read(path, (*corpus.train, *corpus.valid), encoding)
    split = Splitter(fit_vocabulary(settings, corpus.vocabulary, corpus.train)).words
    train, valid = (
        (*said, *(sentence for sentence in heard.of(said, split) if sentence.words))
        for said in (corpus.train, corpus.valid)
    )
    return replace(corpus, train=train, valid=valid, remarks=(*corpus.remarks, *heard.remarks))


def _on_lists(corpus: Corpus, settings: Settings) -> list[str]:
    train = training_sentences(for_saving(settings, corpus.held_out), corpus.train, corpus.valid)
    lists = lists_for_slots(corpus.vocabulary.values, train)
    if lists and not settings.spelling:
        return ["The lists of values are not used without --spelling, which the recipe tuned has."]
    return list(map(str, lists))
