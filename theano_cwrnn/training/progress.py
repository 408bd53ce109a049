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


@dataclass
class Progress:
    """All that training changes, the weights that were best on validation, and the epochs."""

    weights: Weights
    best_weights: Weights = field(default_factory=dict)
    history: list[Epoch] = field(default_factory=list)
    slack: float | None = None  # a loss of validation F1 that is put down to noise

    @property
    def best(self) -> Epoch:
        """The earliest epoch with the highest validation F1, or the latest within the slack."""
        top = max(self.history, key=lambda epoch: epoch.valid_f1)
        if self.slack is None:
            return top
        return next(e for e in reversed(self.history) if e.valid_f1 >= top.valid_f1 - self.slack)

    def record(self, epoch: Epoch, scored: Weights) -> None:
        """Note an epoch, and the weights that got its F1."""
        self.history.append(epoch)
        if self.best is epoch:
            self.best_weights = {name: aligned(array) for name, array in scored.items()}

    def finished(self, settings: Settings) -> bool:
        """Early stopping as in §2.2.3.3."""
        done = len(self.history)
        return done >= settings.epochs or (done > 0 and done - self.best.epoch >= settings.patience)
