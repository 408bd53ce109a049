"""A network's compiled graphs, behind plain calls."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend import Graph, Program, compile_graph
from theano_cwrnn.backend.threads import on_all_cores
from theano_cwrnn.inference.encoding import Encoded
from theano_cwrnn.network import Network, Weights
from theano_cwrnn.training import graphs
from theano_cwrnn.training.distinct_words import ByDistinctWords, reads_words_alone

# It is given a function that makes the graph, and may ask that for ``padded=True``.
Compiler: TypeAlias = Callable[[Callable[..., Graph]], Program]

EMBEDDING_LR_RATIO = 10  # Adagrad's steps shrink, and Adam's do not
# Read at once, so that the scores of a large corpus are never all in memory.
WORDS_ON_A_CORE, WORDS_ON_A_DEVICE = 2**13, 2**14


class Readout(NamedTuple):
    """Ids and probabilities, an entry for each word. Only an intent head gives intents."""

    labels: NDArray[np.int64]
    confidences: NDArray[np.float32]
    intents: NDArray[np.int64] | None = None
    intent_confidences: NDArray[np.float32] | None = None


class Engine:
    """Each graph is compiled when it is first needed."""

    def __init__(
        self, network: Network, *, rewrites: bool = True, compiler: Compiler | None = None
    ) -> None:
        self.network, settings = network, network.settings
        self._compile_here = partial(compile_graph, rewrites=rewrites)
        self._on_device = compiler is not None
        self._compiler = compiler or (lambda make: self._compile_here(make()))
        self.constants = network.constants | _scalars(
            keep=1 - settings.dropout, intent_weight=settings.intent_weight, batch=settings.batch
        )

    @cached_property
    def training(self) -> Program:
        return self._compiler(partial(graphs.training_graph, self.network))

    @cached_property
    def tagging(self) -> Program:
        return self._compiler(partial(graphs.tagging_graph, self.network))

    @cached_property
    def scoring(self) -> Program:
        if reads_words_alone(self.network.settings) and not self._on_device:
            return ByDistinctWords(*map(self._compile_here, graphs.scoring_halves(self.network)))
        return self._compiler(partial(graphs.scoring_graph, self.network))

    @cached_property
    def decoding(self) -> Program:
        return self._compile_here(graphs.decoding_graph(self.network))

    def compile(self) -> None:
        """Get ready to `train` and to `tag`."""
        _ = self.training, self.tagging if self._has_short_cut else (self.scoring, self.decoding)

    def train(self, weights: Weights, spans: Encoded, slowed: float = 1) -> NDArray[np.float32]:
        """Take a step for each span in order, changing the weights. Gives each word's loss."""
        lr = self.network.settings.lr * slowed
        rates = _scalars(lr=lr, embedding_lr=lr * EMBEDDING_LR_RATIO)
        arrays = self.constants | rates | weights | spans.columns
        return self.training(spans.without_empty().spans, arrays)[0]

    def tag(self, members: Sequence[Weights], sentences: Encoded) -> NDArray[np.int64]:
        """Each word's label id. The weights are those of `Network.expected`."""
        if not (self._has_short_cut and len(sentences.columns["words"])):
            return self.read(members, sentences).labels
        groups, origins = sentences.batched
        (labels,) = self.tagging(groups.spans, self.constants | members[0] | groups.columns)
        return _in_order(labels, origins)

    def read(self, members: Sequence[Weights], sentences: Encoded) -> Readout:
        """All that an ensemble makes of each word, from the mean of its members' scores."""
        if not len(sentences.columns["words"]):
            return Readout(np.zeros(0, np.int64), np.zeros(0, np.float32))
        groups, origins = sentences.batched
        learned = self.network.head.arrays().keys() & members[0].keys()
        head = self.constants | {name: _mean([w[name] for w in members]) for name in learned}
        scoring, decoding = self.scoring, self.decoding

        def read_piece(piece: Encoded) -> list[NDArray[Any]]:
            scored = [scoring(piece.spans, self.constants | w | piece.columns) for w in members]
            means = map(_mean, zip(*scored, strict=True))
            scores = dict(zip(("scores", "intent_scores"), means, strict=False))
            return decoding(piece.spans, head | piece.columns | scores)

        if self._on_device:  # which has its own way to run many at once
            results = list(map(read_piece, groups.pieces(WORDS_ON_A_DEVICE)))
        elif np.diff(groups.spans).max() > WORDS_ON_A_CORE:  # Threads would multiply its memory.
            results = list(map(read_piece, groups.pieces(WORDS_ON_A_CORE)))
        else:
            results = on_all_cores(read_piece, list(groups.pieces(WORDS_ON_A_CORE)))
        return Readout(*(_in_order(np.concatenate(r), origins) for r in zip(*results, strict=True)))

    @property
    def _has_short_cut(self) -> bool:
        return self.network.settings.ensemble == 1 and not self.network.settings.crf


def _scalars(**values: float) -> dict[str, NDArray[np.float32]]:
    return {name: np.array(value, np.float32) for name, value in values.items()}


def _mean(arrays: Sequence[NDArray[np.float32]]) -> NDArray[np.float32]:
    return arrays[0] if len(arrays) == 1 else np.mean(arrays, axis=0)


def _in_order(values: NDArray[Any], origins: NDArray[np.int64] | None) -> NDArray[Any]:
    if origins is None:
        return values
    ordered = np.empty_like(values)
    ordered[origins] = values
    return ordered
