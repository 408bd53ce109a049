"""The training loop."""

import time
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from conlleval import Scorer
from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.errors import DivergedError
from theano_cwrnn.network import Network
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.encoding import Encoded, encode
from theano_cwrnn.training.engine import Engine
from theano_cwrnn.training.progress import Epoch, Progress

# Sigmoids keep an exploding network's loss finite. Guessing among a thousand labels costs 7.
DIVERGED_LOSS = 100.0


class HeldOut:
    """Labelled sentences, ready to be scored again and again."""

    def __init__(self, sentences: Sequence[Sentence], vocabulary: Vocabulary) -> None:
        self.encoded = encode([sentence.words for sentence in sentences], vocabulary)
        gold = list(chain.from_iterable(sentence.labels for sentence in sentences))
        # Labels that training never saw still count against the model.
        ids = {label: i for i, label in enumerate(dict.fromkeys([*vocabulary.labels, *gold]))}
        lengths = np.diff(self.encoded.spans).ravel()
        self.f1 = Scorer(list(ids), np.array([ids[label] for label in gold]), lengths).f1


class Trainer:
    """SGD with early stopping. Each epoch's randomness depends on the seed and its number alone."""

    def __init__(
        self,
        settings: Settings,
        vocabulary: Vocabulary,
        train: Sequence[Sentence],
        valid: Sequence[Sentence],
    ) -> None:
        self.settings = settings
        self.network = Network(settings, len(vocabulary.words), len(vocabulary.labels))
        self.engine = Engine(self.network)
        self.valid = HeldOut(valid, vocabulary)
        self.train = encode([sentence.words for sentence in train], vocabulary)
        labels = chain.from_iterable(sentence.labels for sentence in train)
        self.train.columns["labels"] = vocabulary.label_ids(labels)

    def start(self) -> Progress:
        """A run that has not begun."""
        return Progress(self.network.initial_weights(self._random(0)))

    def compile(self) -> None:
        """Get compiling over with, so that no epoch's time includes it."""
        _ = self.engine.training, self.engine.tagging

    def epochs(self, progress: Progress) -> Iterator[Epoch]:
        """Advance ``progress`` an epoch at a time until it is finished."""
        self.compile()
        while not progress.finished(self.settings):
            number, began = len(progress.history) + 1, time.perf_counter()
            loss = float(self.engine.train(progress.weights, self.shuffled(number)).mean())
            if not loss < DIVERGED_LOSS:
                raise DivergedError(number, loss, self.settings.lr)
            f1 = self.score(progress, self.valid)
            progress.record(Epoch(number, loss, f1, time.perf_counter() - began))
            yield progress.history[-1]

    def score(self, progress: Progress, held_out: HeldOut) -> float:
        """The F1 of the latest weights."""
        weights = self.network.expected(progress.weights)
        return held_out.f1(self.engine.tag(weights, held_out.encoded))

    def shuffled(self, epoch: int) -> Encoded:
        """The training sentences in an epoch's order, with its noise."""
        rng, columns = self._random(epoch), self.train.columns
        spans = self.train.spans[rng.permutation(len(self.train.spans))]
        noise = rng.integers(2**32, size=len(columns["words"]), dtype=np.uint32)
        return Encoded(columns | {"noise": noise}, spans)

    def _random(self, epoch: int) -> np.random.Generator:
        return np.random.default_rng([self.settings.seed, epoch])
