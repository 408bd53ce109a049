"""Where a training run stands. It is all that a killed run needs to go on."""

from dataclasses import dataclass, field

from theano_cwrnn.backend import aligned
from theano_cwrnn.network import Weights
from theano_cwrnn.settings import Settings


@dataclass(frozen=True)
class Epoch:
    """One pass over the training sentences."""

    epoch: int
    loss: float
    valid_f1: float
    seconds: float
    valid_intent_accuracy: float | None
    valid_score: float  # the two weighed together


@dataclass
class Progress:
    """All that training changes, the weights that were best on validation, and the epochs."""

    weights: Weights
    best_weights: Weights = field(default_factory=dict)
    history: list[Epoch] = field(default_factory=list)
    refit_weights: Weights = field(default_factory=dict)  # of a `Trainer`'s second model
    slack: float | None = None  # a fall in the validation score that is put down to noise

    @property
    def top(self) -> Epoch:
        """The earliest epoch with the highest validation score."""
        return max(self.history, key=lambda epoch: epoch.valid_score)

    @property
    def best(self) -> Epoch:
        """The top epoch, or the latest within the slack of it."""
        if self.slack is None:
            return self.top
        least = self.top.valid_score - self.slack
        return next(epoch for epoch in reversed(self.history) if epoch.valid_score >= least)

    @property
    def collapsed(self) -> bool:
        """Whether the latest epoch has lost a quarter of the top score."""
        return self.history[-1].valid_score < 0.75 * self.top.valid_score

    def record(self, epoch: Epoch, weights: Weights) -> None:
        """Note an epoch, and the weights to keep if it is the best."""
        self.history.append(epoch)
        if self.best is epoch:
            self.keep(weights)

    def keep(self, weights: Weights) -> None:
        """Copy the best epoch's weights."""
        self.best_weights = {name: aligned(array) for name, array in weights.items()}

    def finished(self, settings: Settings) -> bool:
        """Early stopping as in §2.2.3.3."""
        done = len(self.history)
        return done >= settings.epochs or (done > 0 and done - self.best.epoch >= settings.patience)
