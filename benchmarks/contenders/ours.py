"""Our engine. On Theano it runs the same graphs with none of our rewrites."""

from dataclasses import replace

import numpy as np

from benchmarks.contenders import Pass
from benchmarks.workload import Ids, Sentences, Workload
from theano_cwrnn.backend import aligned
from theano_cwrnn.backend.library import IS_THEANO
from theano_cwrnn.network import Network
from theano_cwrnn.training.encoding import Encoded
from theano_cwrnn.training.engine import Engine


class Contender:
    libraries = ("theano",) if IS_THEANO else ("pytensor", "numba")

    def __init__(self, work: Workload) -> None:
        self.start = work.weights
        self.engine = Engine(
            Network(work.settings, len(self.start["E"]) - 1, len(self.start["bo"]))
        )

    def reset(self, drop_rate: float) -> None:
        network = self.engine.network
        self.network = replace(network, settings=replace(network.settings, drop_rate=drop_rate))
        self.engine.constants |= self.network.constants
        self.weights = {name: aligned(array) for name, array in self.start.items()}
        self.expected = [self.network.expected(self.weights)]

    def train(self, sentences: Sentences) -> Pass:
        noise = np.random.default_rng(0).integers(2**32, size=len(sentences.words), dtype=np.uint32)
        columns = {"words": sentences.words, "labels": sentences.labels, "noise": noise}
        encoded = Encoded(columns, sentences.spans)
        return lambda: [self.engine.train(self.weights, encoded)]

    def tag(self, sentences: Sentences) -> Pass:
        encoded = Encoded({"words": sentences.words}, sentences.spans)
        return lambda: [self.engine.tag(self.expected, encoded)]

    def tag_singly(self, sentences: Sentences) -> Pass:
        def tag(words: Ids) -> Ids:
            encoded = Encoded({"words": words}, np.array([[0, len(words)]]))
            return self.engine.tag(self.expected, encoded)

        singles = sentences.cut(sentences.words)
        return lambda: [tag(words) for words in singles]
