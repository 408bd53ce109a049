"""Training a model for use, as the command and `Tagger.train` both do."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from theano_cwrnn.backend.compiling import compiler_for
from theano_cwrnn.backend.devices import CPU
from theano_cwrnn.corpus import Corpus
from theano_cwrnn.corpus.values.known import KnownValues
from theano_cwrnn.inference.model_file import SavedModel
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.calibrating import calibrate
from theano_cwrnn.training.checks import require_learning
from theano_cwrnn.training.choosing import Epoch
from theano_cwrnn.training.demands import require_trainable
from theano_cwrnn.training.loop import Trainer
from theano_cwrnn.training.sources import Prepared, Sources


class Job:
    """``prepared`` has the sources read in, which may change the settings and the corpus."""

    def __init__(
        self, corpus: Corpus, settings: Settings, sources: Sources | None = None, device: str = CPU
    ) -> None:
        self.sources, self.device, self._compiler = (
            sources or Sources(),
            device,
            compiler_for(device),
        )
        require_trainable(corpus, settings)
        self._start(self.sources.read(corpus, settings))
        is_joint = settings.recipe == "paper" and settings.intent_weight
        if is_joint and not self.trainer.saved.vocabulary.intents:
            logging.getLogger(__name__).warning(
                f"{corpus.title} has no intents, so {settings.model} learns slots alone. "
                "For ATIS with intents, give atis-intents."
            )

    def epochs(self) -> Iterator[Epoch]:
        """Train to the end, and fail if that has taught the model nothing."""
        yield from self.trainer.epochs(self.progress)
        require_learning(self.trainer.saved, self.progress.best_weights)

    def model(self) -> SavedModel:
        """Once training has ended: the best epoch's, calibrated."""
        return SavedModel(
            self.settings.to_dict(),
            self.trainer.saved.vocabulary,
            self.progress.best_weights,
            self.settings.definition.source_digest,
            calibrate(self.trainer, self.progress),
        )

    def as_in_format_2(self) -> None:
        """To resume its checkpoints, which had no lists, no noise and no table of ``--vectors``."""
        if not (self.sources.pretrained or self.sources.values):
            vocabulary = replace(self.corpus.vocabulary, values=KnownValues(), pretrained=None)
            corpus = replace(self.corpus, vocabulary=vocabulary)
            settings = Settings.from_dict({**self.settings.given})
            self._start(replace(self.prepared, corpus=corpus, settings=settings))

    def _start(self, prepared: Prepared) -> None:
        self.prepared, self.corpus, self.settings = prepared, prepared.corpus, prepared.settings
        self.trainer = Trainer(
            self.settings,
            self.corpus.vocabulary,
            self.corpus.train,
            self.corpus.valid,
            held_out=self.corpus.held_out,
            compiler=self._compiler,
            embeddings=prepared.embeddings,
        )
        self.progress = self.trainer.start()
