"""The public API: train, save, load, tag."""

import logging
from pathlib import Path
from typing import Any

from theano_cwrnn.corpus import Corpus, Vocabulary, load_corpus
from theano_cwrnn.corpus.in_memory import Examples, as_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.model_file import MODEL_FILE, SavedModel, Weights, damaged
from theano_cwrnn.inference.predictor import Predictor
from theano_cwrnn.models.registry import is_model, model_named
from theano_cwrnn.network import Network
from theano_cwrnn.network.trained import TrainedNetwork
from theano_cwrnn.settings import Settings


class Tagger(Predictor):
    """A trained network and its vocabulary. The compiler is loaded when it first tags."""

    def __init__(self, settings: Settings, vocabulary: Vocabulary, weights: Weights) -> None:
        self.settings, self.weights = settings, weights
        self.network = Network.of(settings, vocabulary)
        super().__init__(vocabulary, TrainedNetwork(self.network, weights))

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
        from theano_cwrnn.training.job import Job  # imports the compiler

        if isinstance(data, str | Path):
            data = load_corpus(data)
        corpus = data if isinstance(data, Corpus) else as_corpus(data)
        settings = settings or Settings()
        if not isinstance(settings, Settings):
            raise UserError("Give the settings as in Settings(epochs=5).")
        job = Job(corpus, settings, vectors=vectors, classes=classes, device=device)
        for _ in job.epochs():
            pass
        return cls(job.settings, job.trainer.saved.vocabulary, job.progress.best_weights)

    @classmethod
    def load(cls, folder: str | Path) -> "Tagger":
        """Open a folder that `save` or ``cwrnn train`` wrote, or a model's file itself."""
        path = Path(folder) if Path(folder).is_file() else Path(folder) / MODEL_FILE
        if not path.is_file():
            raise UserError(
                f"There is no {path}. Give the --out folder of a finished `cwrnn train`; "
                "one that was stopped goes on with --resume."
            )
        saved = SavedModel.read(path)
        try:
            if saved.source_digest:
                _check_own_model(path, saved)
            return cls(Settings.from_dict(saved.settings), saved.vocabulary, saved.weights)
        except (KeyError, TypeError, ValueError) as error:
            if not saved.source_digest:
                raise damaged(path) from None
            raise UserError(f"{path} does not fit the code that you gave. {error}") from error

    def save(self, folder: str | Path, *, overwrite: bool = False) -> None:
        """Write the one file that `load` needs."""
        path = Path(folder) / MODEL_FILE
        if file := next((parent for parent in path.parents if parent.is_file()), None):
            raise UserError(f"{file} is a file. Give save a folder, which may be new.")
        if path.exists() and not overwrite:
            raise UserError(f"{path} exists. Choose another folder, or pass overwrite=True.")
        digest = self.settings.definition.source_digest
        SavedModel(self.settings.to_dict(), self.vocabulary, self.weights, digest).write(path)


def _check_own_model(path: Path, saved: SavedModel) -> None:
    name = saved.settings["model"]
    if not is_model(name):
        raise UserError(
            f"{path} was trained with your own model {name}. "
            "Give its file as --code, or in Python import it first."
        )
    if model_named(name).source_digest != saved.source_digest:
        logging.getLogger(__name__).warning(
            f"The code of {name} has been edited since {path} was trained. "
            "If its equations changed, the answers will be wrong."
        )
