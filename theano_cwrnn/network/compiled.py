"""A network's compiled graphs for tagging, behind plain calls."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend.compiling import compile_graph
from theano_cwrnn.backend.graph import Graph, Program
from theano_cwrnn.backend.threads import on_all_cores
from theano_cwrnn.inference.encoding import Encoded
from theano_cwrnn.inference.limits import check_lengths
from theano_cwrnn.inference.model_file import Weights
from theano_cwrnn.inference.predictor import Readout
from theano_cwrnn.layers.heads import Head, Softmax
from theano_cwrnn.network import graphs
from theano_cwrnn.network.assembly import Network
from theano_cwrnn.network.distinct_words import ByDistinctWords

# It is given a function that makes the graph, and may ask that for ``padded=True``.
Compiler: TypeAlias = Callable[[Callable[..., Graph]], Program]

# Read at once, so that the scores of a large corpus are never all in memory.
WORDS_ON_A_CORE, WORDS_ON_A_DEVICE = 2**13, 2**14


class CompiledNetwork:
    """Each graph is compiled when it is first needed.

    ``members`` are always the `Network.tagging_weights` of each network in an ensemble.
    """

    def __init__(
        self, network: Network, *, rewrites: bool = True, compiler: Compiler | None = None
    ) -> None:
        self.network, self.constants = network, dict(network.constants)
        self._compile_here = partial(compile_graph, rewrites=rewrites)
        self._on_device = compiler is not None
        self._compiler = compiler or (lambda make: self._compile_here(make()))
        self._in_one_go = network.settings.ensemble == 1 and network.head.decodes_each_word

    @cached_property
    def tagging(self) -> Program:
        return self._compiler(partial(graphs.tagging_graph, self.network))

    @cached_property
    def scoring(self) -> Program:
        if self.network.reads_words_alone and not self._on_device:
            first, second, tables = graphs.scoring_halves(self.network)
            return ByDistinctWords(self._compile_here(first), self._compile_here(second), tables)
        return self._compiler(partial(graphs.scoring_graph, self.network))

    @cached_property
    def decoding(self) -> tuple[Program, list[str]]:
        """The program, and the weights that it reads."""
        graph = graphs.decoding_graph(self.network)
        weights = [each.name for each in graph.shared if each.name in self.network.parameters]
        return self._compile_here(graph), weights

    def compile(self) -> None:
        """Get ready to `tag`."""
        _ = self.tagging if self._in_one_go else (self.scoring, self.decoding)

    def check_lengths(self, sentences: Encoded) -> None:
        """Refuse a sentence that is too long for the head."""
        if most := self.network.head.most_words:
            check_lengths(sentences, most, f"the model {self.network.settings.model}")

    def tag(self, members: Sequence[Weights], sentences: Encoded) -> NDArray[np.int64]:
        """Each word's label id."""
        if not (self._in_one_go and len(sentences.columns["words"])):
            return self.read(members, sentences).labels
        self.check_lengths(sentences)
        groups, origins = sentences.batched
        (labels,) = self.tagging(groups.spans, self.constants | members[0] | groups.columns)
        return _in_order(labels, origins)

    def read(self, members: Sequence[Weights], sentences: Encoded) -> Readout:
        """All that an ensemble makes of each word."""
        if not len(sentences.columns["words"]):
            return Readout(np.zeros(0, np.int64), np.zeros(0, np.float32))
        self.check_lengths(sentences)
        groups, origins = sentences.batched
        opens = np.zeros(len(groups.columns["words"]), np.bool_)
        opens[sentences.first_words] = True
        opens = opens if origins is None else opens[origins]
        groups = Encoded(groups.columns | {"opens": opens}, groups.spans)
        head, scoring = self.network.head, self.scoring
        decoding, names = self.decoding
        shared = self.constants | {n: _combined(head, [w[n] for w in members]) for n in names}

        def read_piece(piece: Encoded) -> list[NDArray[Any]]:
            scored = [scoring(piece.spans, self.constants | w | piece.columns) for w in members]
            labels, *intents = zip(*scored, strict=True)
            scores = {"scores": _combined(head, labels)}
            by_sentence = [_combined(Softmax(), each)[piece.columns["opens"]] for each in intents]
            return [*decoding(piece.spans, shared | piece.columns | scores), *by_sentence]

        pieces = list(groups.pieces(WORDS_ON_A_DEVICE if self._on_device else WORDS_ON_A_CORE))
        # A device has its own way to run many at once. Threads would multiply a long line's memory.
        in_turn = (
            len(pieces) == 1 or self._on_device or np.diff(groups.spans).max() > WORDS_ON_A_CORE
        )
        results = list(map(read_piece, pieces)) if in_turn else on_all_cores(read_piece, pieces)
        labels, confidences, *intents = map(np.concatenate, zip(*results, strict=True))
        order = slice(None) if origins is None else np.argsort(origins[opens])
        by_word = _in_order(labels, origins), _in_order(confidences, origins)
        return Readout(*by_word, *(scores[order] for scores in intents))


def _combined(head: Head, arrays: Sequence[NDArray[np.float32]]) -> NDArray[np.float32]:
    return arrays[0] if len(arrays) == 1 else head.combine(arrays)


def _in_order(values: NDArray[Any], origins: NDArray[np.int64] | None) -> NDArray[Any]:
    if origins is None:
        return values
    ordered = np.empty_like(values)
    ordered[origins] = values
    return ordered
