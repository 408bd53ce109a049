"""A model and the sentences that it learns from."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.inference.encoding import Encoded, encode_examples
from theano_cwrnn.inference.limits import check_training
from theano_cwrnn.inference.members import stack, unstack
from theano_cwrnn.network import Network, Weights
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.engine import Compiler, Engine
from theano_cwrnn.training.fitting import fit_vocabulary
from theano_cwrnn.training.recipes import Recipe, Tuned

Embeddings = Mapping[str, NDArray[np.float32]]


class Learner:
    """Each epoch's randomness depends on the seed and its number alone.

    `vocabulary` is the given one as the settings need it. ``embeddings`` start some of its words.
    """

    def __init__(
        self,
        settings: Settings,
        vocabulary: Vocabulary,
        sentences: Sequence[Sentence],
        compiler: Compiler | None = None,
        embeddings: Embeddings | None = None,
    ) -> None:
        self.settings, self.sentences = settings, sentences
        self.vocabulary = vocabulary = fit_vocabulary(settings, vocabulary, sentences)
        check_training(sentences, vocabulary)
        self.embeddings = {w: row for w, row in (embeddings or {}).items() if vocabulary.knows(w)}
        self.recipe = (Tuned if settings.uses_adam else Recipe)(settings, vocabulary)
        self.network = Network.of(settings, vocabulary)
        self.engine = Engine(self.network, compiler=compiler)
        self.examples = encode_examples(sentences, vocabulary)

    def start(self) -> Weights:
        """All that training will change, for every member of the ensemble."""
        members = map(self._first_weights, range(self.settings.ensemble))
        return stack([self.recipe.start(weights) for weights in members])

    def jobs(self, state: Weights, epoch: int) -> list[Callable[[], float]]:
        """For each member, a call that trains it for the epoch and gives its mean loss."""
        return [partial(self._train, own, epoch, i) for i, own in enumerate(unstack(state))]

    def results(self, state: Weights) -> list[Weights]:
        """Each member's weights, to score and to keep."""
        return [self.recipe.result(own) for own in unstack(state)]

    def shuffled(self, epoch: int, member: int = 0) -> Encoded:
        """An epoch's steps in their order, with its noise."""
        rng = self._random(epoch, member)
        steps = self.recipe.steps(self.examples, rng)
        noise = rng.integers(2**32, size=len(steps.columns["words"]), dtype=np.uint32)
        return Encoded(steps.columns | {"noise": noise}, steps.spans)

    def _train(self, state: Weights, epoch: int, member: int) -> float:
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

    def _random(self, epoch: int, member: int) -> np.random.Generator:
        return np.random.default_rng([self.settings.seed, epoch, member])
