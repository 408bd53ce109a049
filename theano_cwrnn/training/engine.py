"""A network's compiled graphs, behind two plain calls."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend import Program, compile_graph
from theano_cwrnn.network import Network, Weights
from theano_cwrnn.training.encoding import Encoded
from theano_cwrnn.training.graphs import tagging_graph, training_graph


class Engine:
    """Each graph is compiled when it is first needed."""

    def __init__(self, network: Network, *, rewrites: bool = True) -> None:
        self.network, self.rewrites = network, rewrites
        self.constants = network.constants | {"lr": np.array(network.settings.lr, np.float32)}

    @cached_property
    def training(self) -> Program:
        return compile_graph(training_graph(self.network), rewrites=self.rewrites)

    @cached_property
    def tagging(self) -> Program:
        return compile_graph(tagging_graph(self.network), rewrites=self.rewrites)

    def train(self, weights: Weights, sentences: Encoded) -> NDArray[np.float32]:
        """Step through the sentences in order, changing the weights. Gives each word's loss."""
        arrays = self.constants | weights | sentences.columns
        return self.training(_not_empty(sentences.spans), arrays)[0]

    def tag(self, expected_weights: Weights, sentences: Encoded) -> NDArray[np.int64]:
        """Each word's label id. The weights are those of `Network.expected`."""
        arrays, spans = self.constants | expected_weights, sentences.spans
        labels = np.zeros(len(sentences.columns["words"]), np.int64)
        if not len(labels):
            return labels
        if len(spans) > 1 and self.network.tags_abreast:
            groups, origins = sentences.abreast
            (labels[origins],) = self.tagging(groups.spans, arrays | groups.columns)
            return labels
        alone, spans = {"abreast": labels + 1}, _not_empty(spans) if len(spans) > 1 else spans
        return self.tagging(spans, arrays | sentences.columns | alone)[0]


def _not_empty(spans: NDArray[np.int64]) -> NDArray[np.int64]:
    """A scan needs a word."""
    return spans[spans[:, 0] < spans[:, 1]]
