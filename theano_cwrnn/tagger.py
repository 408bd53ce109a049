"""The public API: train, save, load, tag."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import conlleval
from theano_cwrnn.corpus import Corpus, Sentence, Turn, Vocabulary, load_corpus, load_test_sentences
from theano_cwrnn.corpus.schemes import from_iob2
from theano_cwrnn.errors import UserError
from theano_cwrnn.network import Network, Weights
from theano_cwrnn.settings import Settings
from theano_cwrnn.storage import damaged, read_weights, write_weights
from theano_cwrnn.training.encoding import Encoded, encode
from theano_cwrnn.training.engine import Engine
from theano_cwrnn.training.loop import Trainer
from theano_cwrnn.training.members import scatter

MODEL_FILE = "model.safetensors"

Words = Sequence[Sequence[str]]
Turns = Sequence[Turn | None] | None


@dataclass(frozen=True)
class Prediction:
    """A sentence's labels and the probability of each. Not every model gives an intent."""

    labels: Sequence[str]
    confidences: Sequence[float]
    intent: str | None = None
    intent_confidence: float | None = None


class Tagger:
    """A trained network and its vocabulary."""

    def __init__(self, settings: Settings, vocabulary: Vocabulary, weights: Weights) -> None:
        self.settings, self.vocabulary, self.weights = settings, vocabulary, weights
        self.network = network = Network.of(settings, vocabulary)
        members = scatter(weights)
        shapes = [{n: a.shape for n, a in each.items() if a.dtype == "float32"} for each in members]
        if shapes != [{n: p.shape for n, p in network.parameters.items()}] * settings.ensemble:
            raise ValueError("The weights do not fit the settings and the vocabulary.")
        self._engine, self._members = Engine(network), list(map(network.expected, members))

    @classmethod
    def train(cls, data: Corpus | str | Path, settings: Settings | None = None) -> "Tagger":
        """Train on a corpus, its name or a file; without settings, by the tuned recipe."""
        corpus = data if isinstance(data, Corpus) else load_corpus(data)
        settings = settings or Settings(recipe="tuned")
        trainer = Trainer(settings, corpus.vocabulary, corpus.train, corpus.valid)
        progress = trainer.start()
        for _ in trainer.epochs(progress):
            pass
        return cls(settings, trainer.vocabulary, progress.best_weights)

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
        if path.exists() and not overwrite:
            raise UserError(f"{path} exists. Choose another folder, or pass overwrite=True.")
        header = {"settings": self.settings.to_dict(), "vocabulary": self.vocabulary.to_dict()}
        write_weights(path, self.weights, header)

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

    def score(self, data: Sequence[Sentence] | Corpus | str | Path) -> conlleval.Score:
        """Score as ``conlleval`` does: on labelled sentences, a file, or a corpus's test split."""
        if isinstance(data, str | Path):
            data = load_test_sentences(data)
        sentences = data.test if isinstance(data, Corpus) else data
        if not sentences:
            raise UserError(
                "There are no sentences to score. A corpus read from a file has no test split: "
                "pass the test file's path instead."
            )
        predicted = self.predict([s.words for s in sentences], [s.turn for s in sentences])
        return conlleval.score([sentence.labels for sentence in sentences], predicted)

    def _encode(self, sentences: Words, turns: Turns) -> Encoded:
        if any(isinstance(words, str) for words in sentences):
            raise UserError('Give a list of sentences, each a list of words: [["to", "boston"]].')
        return encode(sentences, self.vocabulary, turns)

    def _labels(self, encoded: Encoded, ids: list[int]) -> list[Sequence[str]]:
        names, scheme = self.vocabulary.labels, self.vocabulary.scheme
        rows = encoded.cut([names[i] for i in ids])
        return rows if scheme in (None, "IOB2") else [list(from_iob2(r, scheme)) for r in rows]


def as_columns(sentences: Sequence[Sentence], predicted: Sequence[Sequence[str]]) -> str:
    """Word, gold label and predicted label, as ``conlleval`` reads them."""
    blocks = (
        zip(sentence.words, sentence.labels, labels, strict=True)
        for sentence, labels in zip(sentences, predicted, strict=True)
    )
    return "".join("".join(" ".join(row) + "\n" for row in block) + "\n" for block in blocks)
