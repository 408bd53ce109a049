"""The public API: train, save, load, tag."""

from collections.abc import Sequence
from pathlib import Path

import conlleval
from theano_cwrnn.corpus import Corpus, Sentence, Vocabulary, load_corpus, load_test_sentences
from theano_cwrnn.errors import UserError
from theano_cwrnn.network import Network, Weights
from theano_cwrnn.settings import Settings
from theano_cwrnn.storage import damaged, read_weights, write_weights
from theano_cwrnn.training.encoding import encode
from theano_cwrnn.training.engine import Engine
from theano_cwrnn.training.loop import Trainer

MODEL_FILE = "model.safetensors"


class Tagger:
    """A trained network and its vocabulary."""

    def __init__(self, settings: Settings, vocabulary: Vocabulary, weights: Weights) -> None:
        self.settings, self.vocabulary, self.weights = settings, vocabulary, weights
        self.network = network = Network(settings, len(vocabulary.words), len(vocabulary.labels))
        shapes = {name: array.shape for name, array in weights.items() if array.dtype == "float32"}
        if shapes != {name: parameter.shape for name, parameter in network.parameters.items()}:
            raise ValueError("The weights do not fit the settings and the vocabulary.")
        self._engine, self._expected = Engine(network), network.expected(weights)

    @classmethod
    def train(cls, data: Corpus | str | Path, settings: Settings | None = None) -> "Tagger":
        """Train on a corpus, its name or a file, and keep the epoch that is best on validation."""
        corpus = data if isinstance(data, Corpus) else load_corpus(data)
        trainer = Trainer(settings or Settings(), corpus.vocabulary, corpus.train, corpus.valid)
        progress = trainer.start()
        for _ in trainer.epochs(progress):
            pass
        return cls(trainer.settings, corpus.vocabulary, progress.best_weights)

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

    def predict(self, sentences: Sequence[Sequence[str]]) -> list[Sequence[str]]:
        """A label for each word of each sentence."""
        if any(isinstance(words, str) for words in sentences):
            raise UserError('Give a list of sentences, each a list of words: [["to", "boston"]].')
        encoded, labels = encode(sentences, self.vocabulary), self.vocabulary.labels
        return encoded.cut([labels[i] for i in self._engine.tag(self._expected, encoded).tolist()])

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
        predicted = self.predict([sentence.words for sentence in sentences])
        return conlleval.score([sentence.labels for sentence in sentences], predicted)


def as_columns(sentences: Sequence[Sentence], predicted: Sequence[Sequence[str]]) -> str:
    """Word, gold label and predicted label, as ``conlleval`` reads them."""
    blocks = (
        zip(sentence.words, sentence.labels, labels, strict=True)
        for sentence, labels in zip(sentences, predicted, strict=True)
    )
    return "".join("".join(" ".join(row) + "\n" for row in block) + "\n" for block in blocks)
