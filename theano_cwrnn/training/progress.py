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
    """The latest weights, those that were best on validation, and the epochs so far."""

    weights: Weights
    best_weights: Weights = field(default_factory=dict)
    history: list[Epoch] = field(default_factory=list)

    @property
    def best(self) -> Epoch:
        """The earliest epoch with the highest validation F1."""
        return max(self.history, key=lambda epoch: epoch.valid_f1)

    def record(self, epoch: Epoch) -> None:
        """Note an epoch that has just changed `weights`."""
        self.history.append(epoch)
        if self.best is epoch:
            self.best_weights = {name: aligned(array) for name, array in self.weights.items()}

    def finished(self, settings: Settings) -> bool:
        """Early stopping as in §2.2.3.3."""
        done = len(self.history)
        return done >= settings.epochs or (done > 0 and done - self.best.epoch >= settings.patience)
