"""A compiled network that can also train."""

from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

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

    def train(self, state: Weights, steps: Encoded, rate_factor: float = 1) -> NDArray[np.float32]:
        """Take a step for each span in order, changing the state. Gives each word's loss."""
        settings = self.network.settings
        scalars = {"lr": settings.lr * rate_factor, "batch": settings.batch}
        arrays = self.constants | {name: np.array(x, np.float32) for name, x in scalars.items()}
        return self.training(steps.without_empty().spans, arrays | state | steps.columns)[0]
