"""The public API: train, save, load, tag."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from theano_cwrnn.corpus import Corpus, Vocabulary, load_corpus, load_test_sentences
from theano_cwrnn.corpus.in_memory import Examples, as_corpus, as_sentences
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.calibration import Calibration
from theano_cwrnn.inference.evaluation import Evaluation, Score
from theano_cwrnn.inference.model_file import MODEL_FILE, SavedModel, Weights, damaged
from theano_cwrnn.inference.predictor import Predictor
from theano_cwrnn.models.registry import is_model, model_named
from theano_cwrnn.network import Network
from theano_cwrnn.network.trained import TrainedNetwork
from theano_cwrnn.settings import Settings


class Tagger(Predictor):
    """A trained network and its vocabulary. The compiler is loaded when it first tags."""

    def __init__(
        self,
        settings: Settings,
        vocabulary: Vocabulary,
        weights: Weights,
        calibration: Calibration | None = None,
    ) -> None:
        self.settings, self.weights = settings, weights
        self.network = Network.of(settings, vocabulary)
        super().__init__(vocabulary, TrainedNetwork(self.network, weights), calibration)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without compiled code."""
        return type(self), (self.settings, self.vocabulary, self.weights, self.calibration)

    @classmethod
    def train(
        cls,
        data: Examples | Corpus | str | Path,
        settings: Settings | None = None,
        *,
        pretrained: str | Path | None = None,
        vectors: str | Path | None = None,
        values: str | Path | Sequence[str | Path] = (),
        classes: str | Path | None = None,
        heard: str | Path | None = None,
        device: str = "cpu",
    ) -> "Tagger":
        """Train on (words, labels) pairs, a corpus, its name or a file; by default, as tuned.

        ``pretrained`` is a Hugging Face model's name or folder, and ``vectors`` a text file of
        them. Files of ``values`` list slots' values and their synonyms. One of ``classes`` is a
        dialog-aware model's word list. ``heard`` is a file of transcripts, each with what a speech
        recogniser made of it.
        """
        from theano_cwrnn.training.job import Job  # imports the compiler
        from theano_cwrnn.training.sources import Sources

        if isinstance(data, str | Path):
            data = load_corpus(data)
        corpus = data if isinstance(data, Corpus) else as_corpus(data)
        settings = settings or Settings()
        if not isinstance(settings, Settings):
            raise UserError("Give the settings as in Settings(epochs=5).")
        files = [values] if isinstance(values, str | Path) else values
        job = Job(corpus, settings, Sources(pretrained, vectors, files, classes, heard), device)
        for remark in job.prepared.remarks:
            logging.getLogger(__name__).info(remark)
        for _ in job.epochs():
            pass
        model = job.model()
        return cls(job.settings, model.vocabulary, model.weights, model.calibration)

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
            settings = Settings.from_dict(saved.settings)
            return cls(settings, saved.vocabulary, saved.weights, saved.calibration)
        except (KeyError, TypeError, ValueError) as error:
            if not saved.source_digest:
                raise damaged(path) from None
            raise UserError(f"{path} does not fit the code that you gave. {error}") from error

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

    def save(self, folder: str | Path, *, overwrite: bool = False) -> None:
        """Write the one file that `load` needs."""
        path = Path(folder) / MODEL_FILE
        if file := next((parent for parent in path.parents if parent.is_file()), None):
            raise UserError(f"{file} is a file. Give save a folder, which may be new.")
        if path.exists() and not overwrite:
            raise UserError(f"{path} exists. Choose another folder, or pass overwrite=True.")
        settings, digest = self.settings.to_dict(), self.settings.definition.source_digest
        SavedModel(settings, self.vocabulary, self.weights, digest, self.calibration).write(path)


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
