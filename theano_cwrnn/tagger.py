"""The public API: train, save, load, tag."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from theano_cwrnn.backend.compiling import compiler_for
from theano_cwrnn.corpus import Corpus, Turn, Vocabulary, load_corpus, load_test_sentences
from theano_cwrnn.corpus.class_lists import with_classes
from theano_cwrnn.corpus.in_memory import Examples, are_strings, as_corpus, as_sentences
from theano_cwrnn.corpus.schemes import detect_scheme, from_iob2
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.dialogue import Dialogue
from theano_cwrnn.inference.encoding import Encoded, encode
from theano_cwrnn.inference.evaluation import Evaluation, Score
from theano_cwrnn.inference.limits import check_line, check_words, line_batches
from theano_cwrnn.inference.members import unstack
from theano_cwrnn.inference.model_file import damaged, read_weights, write_weights
from theano_cwrnn.inference.tagged import Prediction, Tagged, words_of
from theano_cwrnn.inference.tokenising import Splitter
from theano_cwrnn.network import Network, Weights
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.checks import require_learning
from theano_cwrnn.training.demands import require_trainable
from theano_cwrnn.training.engine import Engine
from theano_cwrnn.training.loop import Trainer
from theano_cwrnn.training.pretrained import Pretrained

MODEL_FILE = "model.safetensors"

Words = Iterable[Sequence[str]]
Turns = Sequence[Turn | None] | None


class Tagger:
    """A trained network and its vocabulary."""

    def __init__(self, settings: Settings, vocabulary: Vocabulary, weights: Weights) -> None:
        self.settings, self.vocabulary, self.weights = settings, vocabulary, weights
        self.network = network = Network.of(settings, vocabulary)
        members = unstack(weights)
        shapes = [{n: a.shape for n, a in each.items() if a.dtype == "float32"} for each in members]
        if shapes != [{n: p.shape for n, p in network.parameters.items()}] * settings.ensemble:
            raise ValueError("The weights do not fit the settings and the vocabulary.")
        self._engine, self._members = Engine(network), list(map(network.expected, members))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.settings, self.vocabulary, self.weights)  # without compiled code

    @classmethod
    def train(
        cls,
        data: Examples | Corpus | str | Path,
        settings: Settings | None = None,
        *,
        vectors: str | Path | None = None,
        classes: str | Path | None = None,
        device: str = "cpu",
    ) -> "Tagger":
        """Train on (words, labels) pairs, a corpus, its name or a file; by default, as tuned.

        A file of ``vectors`` gives the embeddings their size and their first values.
        One of ``classes`` is a dialog-aware model's word list.
        """
        compiler = compiler_for(device)
        if isinstance(data, str | Path):
            data = load_corpus(data)
        corpus = data if isinstance(data, Corpus) else as_corpus(data)
        settings = settings or Settings()
        if not isinstance(settings, Settings):
            raise UserError("Give the settings as in Settings(epochs=5).")
        require_trainable(corpus, settings)
        if classes:
            corpus = with_classes(corpus, classes, settings.model)
        embeddings = None
        if vectors:
            pretrained = Pretrained.read(vectors, settings, corpus)
            settings, embeddings = pretrained.settings, pretrained.embeddings
        trainer = Trainer(
            settings,
            corpus.vocabulary,
            corpus.train,
            corpus.valid,
            held_out=corpus.held_out,
            compiler=compiler,
            embeddings=embeddings,
        )
        progress = trainer.start()
        for _ in trainer.epochs(progress):
            pass
        require_learning(trainer.kept, progress.best_weights)
        return cls(settings, trainer.kept.vocabulary, progress.best_weights)

    @classmethod
    def load(cls, folder: str | Path) -> "Tagger":
        """Open a folder that `save` or ``cwrnn train`` wrote, or a model's file itself."""
        path = Path(folder) if Path(folder).is_file() else Path(folder) / MODEL_FILE
        if not path.is_file():
            raise UserError(
                f"There is no {path}. Give the --out folder of a finished `cwrnn train`; "
                "one that was stopped goes on with --resume."
            )
        weights, header = read_weights(path)
        try:
            settings = Settings.from_dict(header["settings"])
            return cls(settings, Vocabulary.from_dict(header["vocabulary"]), weights)
        except (KeyError, TypeError, ValueError):
            raise damaged(path) from None

    def save(self, folder: str | Path, *, overwrite: bool = False) -> None:
        """Write the one file that `load` needs."""
        path = Path(folder) / MODEL_FILE
        if file := next((parent for parent in path.parents if parent.is_file()), None):
            raise UserError(f"{file} is a file. Give save a folder, which may be new.")
        if path.exists() and not overwrite:
            raise UserError(f"{path} exists. Choose another folder, or pass overwrite=True.")
        header = {"settings": self.settings.to_dict(), "vocabulary": self.vocabulary.to_dict()}
        write_weights(path, self.weights, header)

    def tag(self, text: str) -> Tagged:
        """Find the slots in a line of raw text."""
        return self._tag([text])[0]

    def tag_lines(self, lines: Iterable[str]) -> Iterator[Tagged]:
        """`tag` for each line, less its line break. It reads ahead, to work in batches."""
        if isinstance(lines, str):
            raise UserError("Give tag_lines a list of lines, or give tag this one.")
        for batch in line_batches(lines):
            yield from self._tag(batch)

    def dialogue(self) -> Dialogue:
        """Begin a dialogue, to be tagged turn by turn."""
        return Dialogue(self._tag, self._splitter, self.vocabulary.history)

    def predict(self, sentences: Words, turns: Turns = None) -> list[Sequence[str]]:
        """A label for each word of each sentence. Only a dialog-aware model reads the turns."""
        encoded = self._encode(sentences, turns)
        return self._labels(encoded, self._engine.tag(self._members, encoded).tolist())

    def analyse(self, sentences: Words, turns: Turns = None) -> list[Prediction]:
        """`predict`, with probabilities and intents."""
        encoded, names = self._encode(sentences, turns), self.vocabulary.intents
        labels, confidences, intents, certainties = self._engine.read(self._members, encoded)
        rows = zip(
            self._labels(encoded, labels.tolist()), encoded.cut(confidences.tolist()), strict=True
        )
        if not names or intents is None or certainties is None:
            return [Prediction(*row) for row in rows]
        return [
            Prediction(*row, names[intents[start]], float(certainties[start]))
            if start < end
            else Prediction(*row)
            for row, (start, end) in zip(rows, encoded.spans.tolist(), strict=True)
        ]

    def score(self, data: Examples | Corpus | str | Path) -> Score:
        """Score as ``conlleval`` does: on labelled sentences, a file, or a corpus's test split."""
        return self.evaluate(data).score

    def evaluate(self, data: Examples | Corpus | str | Path) -> Evaluation:
        """The predictions behind `score`."""
        if isinstance(data, str | Path):
            data = load_test_sentences(data)
        sentences = data.test if isinstance(data, Corpus) else as_sentences(data)
        if not sentences:
            raise UserError(
                "There are no sentences to score. A corpus read from a file has no test split: "
                "pass the test file's path instead, or load_test_sentences(path, reading=...)."
            )
        predictions = self.analyse([s.words for s in sentences], [s.turn for s in sentences])
        return Evaluation(sentences, predictions, self._scheme)

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self.vocabulary)

    @cached_property
    def _scheme(self) -> str:
        """The thesis's recipe saves none, and learns the labels as they are."""
        return self.vocabulary.scheme or detect_scheme([self.vocabulary.labels])

    def _tag(self, texts: Sequence[str], turns: Turns = None) -> list[Tagged]:
        _require_text(texts)
        check_line(max(texts, key=len, default=""))
        tokens = list(map(self._splitter.split, texts))
        predictions = self.analyse(list(map(words_of, tokens)), turns)
        return [
            Tagged.of(*each, self._scheme) for each in zip(texts, tokens, predictions, strict=True)
        ]

    def _encode(self, sentences: Words, turns: Turns) -> Encoded:
        if not all(map(are_strings, sentences := list(sentences))):
            raise UserError('Give a list of sentences, each a list of words: [["to", "boston"]].')
        check_words(sentences)
        return encode(sentences, self.vocabulary, turns)

    def _labels(self, encoded: Encoded, ids: list[int]) -> list[Sequence[str]]:
        names, scheme = self.vocabulary.labels, self.vocabulary.scheme
        rows = encoded.cut([names[i] for i in ids])
        return rows if scheme in (None, "IOB2") else [list(from_iob2(r, scheme)) for r in rows]


def _require_text(lines: Sequence[str]) -> None:
    if not are_strings(lines):
        raise UserError("Give tag a string. For lists of words there is predict.")
