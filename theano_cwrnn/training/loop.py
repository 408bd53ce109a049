"""The training loop."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from conlleval import Scorer, spans
from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.errors import DivergedError
from theano_cwrnn.network import Network, Weights
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.encoding import Encoded, encode_examples, encode_inputs
from theano_cwrnn.training.engine import Compiler, Engine
from theano_cwrnn.training.fitting import fit_vocabulary, training_sentences
from theano_cwrnn.training.members import gather, scatter
from theano_cwrnn.training.progress import Epoch, Progress
from theano_cwrnn.training.recipes import Recipe, Tuned
from theano_cwrnn.training.threads import on_all_cores

# Sigmoids keep an exploding network's loss finite. Guessing among a thousand labels costs 7.
DIVERGED_LOSS = 100.0


class HeldOut:
    """Labelled sentences, ready to be scored again and again."""

    def __init__(self, sentences: Sequence[Sentence], vocabulary: Vocabulary) -> None:
        self.encoded = encode_inputs(sentences, vocabulary)
        gold = list(chain.from_iterable(sentence.labels for sentence in sentences))
        # Labels that training never saw still count against the model.
        ids = {label: i for i, label in enumerate(dict.fromkeys([*vocabulary.labels, *gold]))}
        lengths = np.diff(self.encoded.spans).ravel()
        self.f1 = Scorer(list(ids), np.array([ids[label] for label in gold]), lengths).f1
        self.chunks = len(spans(gold))


class Trainer:
    """Each epoch's randomness depends on the seed and its number alone.

    `vocabulary` is the given one as the settings need it. ``embeddings`` start some of its words.
    """

    def __init__(
        self,
        settings: Settings,
        vocabulary: Vocabulary,
        train: Sequence[Sentence],
        valid: Sequence[Sentence],
        *,
        compiler: Compiler | None = None,
        embeddings: Mapping[str, NDArray[np.float32]] | None = None,
    ) -> None:
        train = training_sentences(settings, train, valid)
        self.settings, self.embeddings = settings, embeddings or {}
        self.vocabulary = vocabulary = fit_vocabulary(settings, vocabulary, train)
        self.recipe = (Tuned if settings.uses_adam else Recipe)(settings, vocabulary)
        self.network = Network.of(settings, vocabulary)
        self.engine = Engine(self.network, compiler=compiler)
        self.train, self.valid = encode_examples(train, vocabulary), HeldOut(valid, vocabulary)

    def start(self) -> Progress:
        """A run that has not begun. A refit has seen its validation data, so it keeps the end."""
        members = map(self._first_weights, range(self.settings.ensemble))
        slack = math.inf if self.settings.refit else self.recipe.slack(self.valid.chunks)
        return Progress(gather([self.recipe.start(weights) for weights in members]), slack=slack)

    def compile(self) -> None:
        """Get compiling over with, so that no epoch's time includes it."""
        self.engine.compile()

    def epochs(self, progress: Progress) -> Iterator[Epoch]:
        """Advance ``progress`` an epoch at a time until it is finished."""
        self.compile()
        while not progress.finished(self.settings):
            number, began = len(progress.history) + 1, time.perf_counter()
            loss = self._train_members(scatter(progress.weights), number)
            if not loss < DIVERGED_LOSS:
                raise DivergedError(number, loss, self.settings.lr)
            f1 = self.score(progress, self.valid)
            epoch = Epoch(number, loss, f1, time.perf_counter() - began)
            progress.record(epoch, gather(self._results(progress)))
            yield epoch

    def score(self, progress: Progress, held_out: HeldOut) -> float:
        """The F1 of the latest weights."""
        members = [self.network.expected(weights) for weights in self._results(progress)]
        return held_out.f1(self.engine.tag(members, held_out.encoded))

    def shuffled(self, epoch: int, member: int = 0) -> Encoded:
        """An epoch's steps in their order, with its noise."""
        rng = self._random(epoch, member)
        steps = self.recipe.steps(self.train, rng)
        noise = rng.integers(2**32, size=len(steps.columns["words"]), dtype=np.uint32)
        return Encoded(steps.columns | {"noise": noise}, steps.spans)

    def _train_members(self, members: list[Weights], epoch: int) -> float:
        losses = on_all_cores(
            lambda i: self._train_member(epoch, i, members[i]), range(len(members))
        )
        return float(np.mean(losses))

    def _train_member(self, epoch: int, member: int, state: Weights) -> float:
        losses = self.engine.train(state, self.shuffled(epoch, member), self.recipe.slowed(epoch))
        self.recipe.end_epoch(state, epoch)
        return float(losses.mean())

    def _first_weights(self, member: int) -> Weights:
        weights = self.network.initial_weights(self._random(0, member))
        if self.embeddings:
            rows = np.array(list(self.embeddings.values()))
            if self.settings.read_as.unit_embeddings:
                rows = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-12)
            weights["E"][self.vocabulary.word_ids(self.embeddings)] = rows
        return weights

    def _results(self, progress: Progress) -> list[Weights]:
        return [self.recipe.result(state) for state in scatter(progress.weights)]

    def _random(self, epoch: int, member: int) -> np.random.Generator:
        return np.random.default_rng([self.settings.seed, epoch, member])
