"""A network with its trained weights, as a runtime."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend import aligned
from theano_cwrnn.inference.encoding import Encoded
from theano_cwrnn.inference.members import unstack
from theano_cwrnn.inference.model_file import Weights
from theano_cwrnn.inference.predictor import Readout
from theano_cwrnn.network.assembly import Network

if TYPE_CHECKING:
    from theano_cwrnn.network.compiled import CompiledNetwork


class TrainedNetwork:
    """It checks the weights at once, and imports the compiler only when it must."""

    def __init__(self, network: Network, weights: Weights) -> None:
        members, needed = unstack(weights), {n: p.shape for n, p in network.parameters.items()}
        shapes = [{n: a.shape for n, a in each.items() if a.dtype == "float32"} for each in members]
        if shapes != [needed] * network.settings.ensemble:
            raise ValueError(f"The model declares {needed}, and the weights are {shapes}.")
        self._network = network
        self._members = [
            network.tagging_weights({name: aligned(array) for name, array in each.items()})
            for each in members
        ]

    def tag(self, sentences: Encoded) -> NDArray[np.int64]:
        return self._compiled.tag(self._members, sentences)

    def read(self, sentences: Encoded) -> Readout:
        return self._compiled.read(self._members, sentences)

    @cached_property
    def _compiled(self) -> "CompiledNetwork":
        from theano_cwrnn.network.compiled import CompiledNetwork

        return CompiledNetwork(self._network)
