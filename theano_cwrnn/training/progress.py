"""Where a training run stands. It is all that a killed run needs to go on."""

from dataclasses import dataclass, field

from theano_cwrnn.backend import aligned
from theano_cwrnn.inference.model_file import Weights
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.choosing import Choice, Epoch, first_highest


@dataclass
class Progress:
    """All that training changes, the weights of the best epoch, and the epochs."""

    weights: Weights
    best_weights: Weights = field(default_factory=dict)
    history: list[Epoch] = field(default_factory=list)
    refit_weights: Weights = field(default_factory=dict)  # of a `Trainer`'s second model
    choice: Choice = first_highest

    @property
    def best(self) -> Epoch:
        """The epoch to keep."""
        return self.choice(self.history)

    @property
    def collapsed(self) -> bool:
        """Whether the latest epoch has lost a quarter of the best one's score."""
        return self.history[-1].valid_score < 0.75 * self.best.valid_score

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
        done, patience = len(self.history), int(settings.patience)
        return done >= int(settings.epochs) or (done > 0 and done - self.best.epoch >= patience)
