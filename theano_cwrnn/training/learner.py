"""A model and the sentences that it learns from."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend import aligned
from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.inference.encoding import Encoded, encode_examples
from theano_cwrnn.inference.limits import check_lengths, check_training
from theano_cwrnn.inference.members import stack, unstack
from theano_cwrnn.inference.model_file import Weights
from theano_cwrnn.network import Network
from theano_cwrnn.network.compiled import Compiler
from theano_cwrnn.recipes import RECIPES
from theano_cwrnn.recipes.schedules import HALVINGS
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.augmenting import augmented
from theano_cwrnn.training.engine import Engine
from theano_cwrnn.training.fitting import fit_vocabulary, usable_lists
from theano_cwrnn.training.listed_values import listed_values
from theano_cwrnn.training.noising import Noiser, adds_noise
from theano_cwrnn.training.stages import first_stage_epochs, of_this_stage
from theano_cwrnn.training.word_updates import MOST_WORDS, UNLABELLED, updates_by_word, word_by_word

Embeddings = Mapping[str, NDArray[np.float32]]

AVERAGE = "average/"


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
        lists = usable_lists(settings, vocabulary.values, sentences)
        self.vocabulary = vocabulary = fit_vocabulary(settings, vocabulary, sentences)
        check_training(sentences, vocabulary)
        self.embeddings = {w: row for w, row in (embeddings or {}).items() if vocabulary.knows(w)}
        self.schedule = RECIPES[settings.recipe].schedule
        self._first_stage = first_stage_epochs(settings)
        self.network = Network.of(settings, vocabulary)
        self.engine = Engine(self.network, compiler=compiler)
        self.examples = encode_examples(sentences, vocabulary)
        self._listed = listed_values(lists, vocabulary) if lists else None
        self._noiser = Noiser(sentences, settings, vocabulary) if adds_noise(settings) else None
        self.engine.check_lengths(self.examples)
        if updates_by_word(settings):
            check_lengths(self.examples, MOST_WORDS, "an update for each word")

    def start(self) -> Weights:
        """All that training will change, for every member of the ensemble."""
        return stack(list(map(self._first_state, range(self.settings.ensemble))))

    def jobs(self, state: Weights, scores: Sequence[float]) -> list[Callable[[], float]]:
        """For each member, a call that trains it for an epoch and gives its mean loss.

        The epochs before it had these validation ``scores``.
        """
        halvings = HALVINGS[self.settings.halving](of_this_stage(scores, self._first_stage))
        epoch, share = len(scores) + 1, 0.5**halvings
        return [partial(self._train, own, epoch, i, share) for i, own in enumerate(unstack(state))]

    def results(self, state: Weights) -> list[Weights]:
        """Each member's weights, to score and to keep."""
        prefix, names = AVERAGE if self.settings.averaging else "", self.network.parameters
        return [{name: own[prefix + name] for name in names} for own in unstack(state)]

    def steps(self, epoch: int, member: int = 0) -> Encoded:
        """An epoch, as a span for each step, with its noise."""
        rng, clean, noiser = self._random(epoch, member), self.examples, self._noiser
        passes = self.schedule.passes(len(clean.spans), len(clean.columns["words"]))
        examples = Encoded.joined(
            [noiser.one_pass(clean, epoch, rng) if noiser else clean for _ in range(passes)]
        )
        steps = augmented(examples, passes, self.settings, self.vocabulary, rng, self._listed)
        steps = steps.shuffled(rng)
        if updates_by_word(self.settings):
            steps = word_by_word(steps, self.settings)
        if self.settings.batch > 1:
            steps = steps.grouped(self.settings.batch)[0].shuffled(rng)
        noise = rng.integers(2**32, size=len(steps.columns["words"]), dtype=np.uint32)
        return Encoded(steps.columns | {"noise": noise}, steps.spans)

    def _train(self, state: Weights, epoch: int, member: int, share_of_rate: float) -> float:
        settings, steps = self.settings, self.steps(epoch, member)
        if self._first_stage and epoch == self._first_stage + 1:
            self._start_second_stage(state, member)
        planned = self.schedule.rate_factors(epoch, settings.epochs, len(steps.spans))
        rate_factors = np.broadcast_to(planned, len(steps.spans)) * share_of_rate
        losses = self.engine.train(state, steps, rate_factors)
        if settings.l2:
            self._shrink(state, 2 * settings.l2 * settings.lr * rate_factors.sum())
        if decay := self.settings.averaging:
            share = (1 - decay) / (1 - decay**epoch)  # so that the random start has no part in it
            for name in self.network.parameters:
                state[AVERAGE + name] += share * (state[name] - state[AVERAGE + name])
        labelled = np.mean(steps.columns["labels"] != UNLABELLED)
        return float(losses.mean()) / float(labelled)

    def _shrink(self, state: Weights, amount: float) -> None:
        """An epoch's L2 penalty at once: one step's share would be lost in float32's rounding."""
        for name, parameter in self.network.parameters.items():
            if parameter.kind != "frozen":
                state[name] *= np.float32(np.exp(-amount))

    def _start_second_stage(self, state: Weights, member: int) -> None:
        carried = {new: state[old].copy() for new, old in self.settings.composition.carried.items()}
        carried |= {AVERAGE + n: a for n, a in carried.items() if self.settings.averaging}
        for name, array in (self._first_state(member) | carried).items():
            state[name][...] = array

    def _first_state(self, member: int) -> Weights:
        weights = self.network.initial_weights(self._random(0, member))
        if self.embeddings:
            rows = np.array(list(self.embeddings.values()))
            if self.settings.read_as.unit_embeddings:
                rows = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-12)
            weights["E"][self.vocabulary.word_ids(self.embeddings)] = rows
        averaged = weights.items() if self.settings.averaging else ()
        return self.engine.first_state(weights) | {AVERAGE + n: aligned(a) for n, a in averaged}

    def _random(self, epoch: int, member: int) -> np.random.Generator:
        return np.random.default_rng([self.settings.seed, epoch, member])
