"""A compiled network that can also train."""

from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theano_cwrnn.backend import aligned
from theano_cwrnn.backend.graph import Program
from theano_cwrnn.inference.encoding import Encoded
from theano_cwrnn.inference.model_file import Weights
from theano_cwrnn.network.compiled import CompiledNetwork
from theano_cwrnn.recipes.optimisers import OPTIMISERS
from theano_cwrnn.training.step import training_graph


class Engine(CompiledNetwork):
    """A ``state`` is one network's weights, and what the optimiser remembers of them."""

    @cached_property
    def training(self) -> Program:
        return self._compiler(partial(training_graph, self.network))

    def compile(self) -> None:
        """Get ready to `train` and to `tag`."""
        _ = self.training
        super().compile()

    def first_state(self, weights: Weights) -> Weights:
        """Before the first step."""
        optimiser = OPTIMISERS[self.network.settings.optimiser]
        shapes = optimiser.state({name: array.shape for name, array in weights.items()})
        return weights | {n: aligned(np.zeros(shape, np.float32)) for n, shape in shapes.items()}

    def train(
        self, state: Weights, steps: Encoded, rate_factors: ArrayLike = 1
    ) -> NDArray[np.float32]:
        """Take a step for each span in order, changing the state. Gives each word's loss.

        The learning rate is multiplied by a factor for each step, or by one for all.
        """
        settings, is_step = self.network.settings, steps.spans[:, 0] < steps.spans[:, 1]
        spans = steps.spans[is_step]  # `scan` cannot run an empty sentence
        rates = np.zeros(len(steps.columns["words"]), np.float32)  # a step reads its first word's
        rates[spans[:, 0]] = settings.lr * np.broadcast_to(rate_factors, len(is_step))[is_step]
        given = {"lr": rates, "batch": np.array(settings.batch, np.float32)}
        return self.training(spans, self.constants | given | state | steps.columns)[0]
