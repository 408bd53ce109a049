"""The training loop."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from theano_cwrnn.backend.threads import on_all_cores
from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.errors import DivergedError
from theano_cwrnn.inference.members import stack
from theano_cwrnn.network import Weights
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.engine import Compiler
from theano_cwrnn.training.fitting import training_sentences
from theano_cwrnn.training.learner import Embeddings, Learner
from theano_cwrnn.training.progress import Epoch, Progress
from theano_cwrnn.training.validation import Scores, ScoringSet

# Sigmoids keep an exploding network's loss finite. Guessing among a thousand labels costs 7.
DIVERGED_LOSS = 100.0
# With fewer chunks and intents than this to validate on, the best epoch is an accident.
FEWEST_ANSWERS = 100


class Trainer:
    """``learner`` trains on ``train``, and its score on ``valid`` chooses the epoch.

    If ``valid`` was only ``held_out`` of the training data, a second model trains beside it on
    both. That one is ``kept``, so no sentence is wasted, and the score is still on unseen ones.
    """

    def __init__(
        self,
        settings: Settings,
        vocabulary: Vocabulary,
        train: Sequence[Sentence],
        valid: Sequence[Sentence],
        *,
        held_out: bool = False,
        compiler: Compiler | None = None,
        embeddings: Embeddings | None = None,
    ) -> None:
        def learner(settings: Settings) -> Learner:
            sentences = training_sentences(settings, train, valid)
            return Learner(settings, vocabulary, sentences, compiler, embeddings)

        self.settings = settings
        self.learner = self.kept = learner(settings)
        if held_out and not settings.refit:
            self.kept = learner(replace(settings, refit=True))
        self.valid = ScoringSet(valid, self.learner.vocabulary)

    def start(self) -> Progress:
        """A run that has not begun. If validation cannot choose an epoch, it keeps the last."""
        can_choose = self.valid.answers >= FEWEST_ANSWERS and not self.settings.refit
        slack = self.learner.recipe.slack(self.valid.answers) if can_choose else math.inf
        return Progress(self.learner.start(), slack=slack)

    def compile(self) -> None:
        """Get compiling over with, so that no epoch's time includes it."""
        for learner in (self.learner, self.kept):
            learner.engine.compile()

    def epochs(self, progress: Progress) -> Iterator[Epoch]:
        """Advance ``progress`` an epoch at a time until it is finished."""
        self.compile()
        states = {self.learner: progress.weights}
        if self.kept is not self.learner:
            states[self.kept] = progress.refit_weights or self._start_refit(progress)
        while not progress.finished(self.settings):
            number, began = len(progress.history) + 1, time.perf_counter()
            loss = _mean_of([job for each in states for job in each.jobs(states[each], number)])
            if not loss < DIVERGED_LOSS:
                raise DivergedError(number, loss, self.settings.lr)
            f1, intent_accuracy, overall = self.score(progress, self.valid)
            epoch = Epoch(number, loss, f1, time.perf_counter() - began, intent_accuracy, overall)
            progress.record(epoch, stack(self.kept.results(states[self.kept])))
            yield epoch

    def score(self, progress: Progress, sentences: ScoringSet) -> Scores:
        """Those of the learner's latest weights."""
        return sentences.score(self.learner.engine, self.learner.results(progress.weights))

    def _start_refit(self, progress: Progress) -> Weights:
        """An older release's checkpoint has epochs but no second model, which must catch up."""
        progress.refit_weights = state = self.kept.start()
        for epoch in progress.history:
            _mean_of(self.kept.jobs(state, epoch.epoch))
            if epoch is progress.best:
                progress.keep(stack(self.kept.results(state)))
        return state


def _mean_of(jobs: Sequence[Callable[[], float]]) -> float:
    return fmean(on_all_cores(lambda job: job(), jobs))
