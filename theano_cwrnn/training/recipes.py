"""What a recipe does outside the graph, for one member of an ensemble."""

import math
from dataclasses import dataclass

import numpy as np

from theano_cwrnn.backend import aligned
from theano_cwrnn.corpus import Vocabulary
from theano_cwrnn.inference.encoding import Encoded
from theano_cwrnn.network import Weights
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.augmenting import (
    drop_spellings,
    drop_words,
    repeated,
    swap_affixes,
    swap_values,
)
from theano_cwrnn.training.updates import empty_memory

# A smaller corpus is gone through several times an epoch, so that one schedule fits all sizes.
LEAST_SENTENCES, ENOUGH_WORDS, MOST_PASSES = 1500, 40_000, 20
SWAPPED_AFFIXES = 0.5
AVERAGE = "average/"


@dataclass(frozen=True)
class Recipe:
    """As it stands, the thesis's: each sentence once an epoch, at a constant rate."""

    settings: Settings
    vocabulary: Vocabulary

    def start(self, weights: Weights) -> Weights:
        """All that training will change."""
        return weights

    def steps(self, examples: Encoded, rng: np.random.Generator) -> Encoded:
        """An epoch, as a span for each step."""
        return examples.shuffled(rng)

    def slowed(self, epoch: int) -> float:
        """The share of the learning rate that is left."""
        return 1

    def end_epoch(self, state: Weights, epoch: int) -> None:
        """What follows an epoch's steps."""

    def result(self, state: Weights) -> Weights:
        """The weights to score and to keep."""
        return state

    def slack(self, answers: int) -> float | None:
        """See `Progress.best`. Validation has so many chunks and intents."""
        return None


class Tuned(Recipe):
    """Batches of varied sentences at a falling rate, and an average of the epochs' weights."""

    def start(self, weights: Weights) -> Weights:
        averages = {AVERAGE + name: aligned(array) for name, array in weights.items()}
        return weights | empty_memory(weights) | averages

    def steps(self, examples: Encoded, rng: np.random.Generator) -> Encoded:
        settings, vocabulary = self.settings, self.vocabulary
        sentences, words = len(examples.spans), len(examples.columns["words"])
        times = math.ceil(min(LEAST_SENTENCES / sentences, ENOUGH_WORDS / words, MOST_PASSES))
        examples = swap_values(repeated(examples, times), vocabulary, settings.swap_rate, rng)
        examples = drop_words(examples, vocabulary, settings.word_dropout, rng, times)
        if settings.spelling:
            examples = swap_affixes(examples, vocabulary, SWAPPED_AFFIXES, rng)
            examples = drop_spellings(examples, settings.spelling_dropout, rng)
        batches, _ = examples.shuffled(rng).grouped(settings.batch)
        return batches.shuffled(rng)

    def slowed(self, epoch: int) -> float:
        return 1 - (epoch - 1) / self.settings.epochs

    def end_epoch(self, state: Weights, epoch: int) -> None:
        decay = self.settings.averaging
        share = (1 - decay) / (1 - decay**epoch)  # so that the random start has no part in it
        for name, average in self.result(state).items():
            average += share * (state[name] - average)

    def result(self, state: Weights) -> Weights:
        return {n.removeprefix(AVERAGE): a for n, a in state.items() if n.startswith(AVERAGE)}

    def slack(self, answers: int) -> float:
        """The end was planned, so only a fall of two standard errors, at their largest, counts."""
        return 100 / math.sqrt(answers)
