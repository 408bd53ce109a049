"""A model's row and its sizes, assembled into arrays and a symbolic expression."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend import T, Variable, aligned, join, symbol
from theano_cwrnn.corpus import Vocabulary
from theano_cwrnn.layers import cells, gated, outputs
from theano_cwrnn.layers.clock import Clock
from theano_cwrnn.layers.crf import CRF
from theano_cwrnn.layers.dropping import drop_connections
from theano_cwrnn.layers.heads import Softmax
from theano_cwrnn.layers.inputs import PADDING, context_windows, convolution
from theano_cwrnn.layers.layout import ONE_SENTENCE, Layout
from theano_cwrnn.layers.parameters import Arrays, Parameter, Symbols, dense, under, within
from theano_cwrnn.layers.recurrence import recur
from theano_cwrnn.settings import DROP_LAYERS, Settings

Weights: TypeAlias = dict[str, NDArray[np.float32]]

CELLS: dict[str, type[cells.Cell]] = {
    "elman": cells.Clockwork,
    "hybrid": cells.Hybrid,
    "jordan": cells.Jordan,
    "lstm": gated.LSTM,
    "gru": gated.GRU,
}


@dataclass(frozen=True)
class Network:
    """Embeddings, a window, recurrent layers and label scores."""

    settings: Settings
    n_words: int  # and features of their spelling
    n_labels: int
    n_intents: int = 0
    n_bits: int = 0  # of dialogue history
    labels: tuple[str, ...] = ()  # a CRF needs their names

    @classmethod
    def of(cls, settings: Settings, vocabulary: Vocabulary) -> "Network":
        """The network that reads and writes this vocabulary."""
        labels, n_bits = vocabulary.labels, vocabulary.history.size if vocabulary.history else 0
        n_words = len(vocabulary.words) + len(vocabulary.spellings)
        return cls(settings, n_words, len(labels), len(vocabulary.intents), n_bits, labels)

    def inputs(self, p: Symbols, embedded: Variable, layout: Layout = ONE_SENTENCE) -> Variable:
        """What the cell reads at each word, from the embeddings of the padded sentence."""
        window = p["window"]
        if not self.settings.row.convolutional:
            return context_windows(embedded, window, layout)
        if not self.settings.read_as.window_after_convolution:
            return convolution(context_windows(embedded, window, layout), p["F"], layout)
        if layout.present is not None:  # the window's own padding is convolved too
            ends = T.alloc(np.bool_(True), (window - 1) * layout.stride)
            layout = Layout(layout.batch_size, T.concatenate([ends, layout.present]))
        return context_windows(convolution(embedded, p["F"], layout), window, layout)

    def states(self, p: Symbols, x: Variable, layout: Layout = ONE_SENTENCE) -> Variable:
        """The recurrent layers' output at each word."""
        row, h = self.settings.row, recur(self.cell, p, x, layout)
        if row.bidirectional:  # §4.2.2.1
            backward = recur(self.cell, within("backward", p), x, layout, backwards=True)
            h = join([h, backward]) if self.settings.uses_adam else h + backward
        if row.deep:  # §4.2.2.3
            h = recur(self.cell, within("upper", p), T.dot(h, p["transform"]), layout)
        return h

    def label_scores(self, p: Symbols, h: Variable, layout: Layout = ONE_SENTENCE) -> Variable:
        """A row for each word. A dialog-aware model finds its bits in ``p["history"]``."""
        settings, scores = self.settings, h
        if not self.cell.scores_labels:
            scores = T.dot(h, p["Wo"]) + p["bo"]
        if settings.row.dialog_aware:
            scores += outputs.from_history(p, p["history"])
        if settings.summary:
            scores += outputs.from_whole_sentence(h, p["Ws"], layout)
        return scores

    def intent_scores(self, p: Symbols, h: Variable, layout: Layout) -> list[Variable]:
        """The sentence's scores at each of its words, if the recipe has an intent head."""
        return [outputs.from_whole_sentence(h, p["Wi"], layout) + p["bi"]] if "Wi" in p else []

    def scores(self, p: Symbols, embedded: Variable, layout: Layout = ONE_SENTENCE) -> Variable:
        """From the embeddings to the label scores."""
        return self.label_scores(
            p, self.states(p, self.inputs(p, embedded, layout), layout), layout
        )

    def thinned(self, p: Symbols, seed: Variable) -> Symbols:
        """The weights that one training step sees."""
        dropped = {name: drop_connections(p[name], p[f"keep.{name}"], seed) for name in self._keep}
        return outputs.with_parts({**p, **dropped})

    def expected(self, weights: Weights) -> Weights:
        """The weights for tagging: the mean of `thinned` over all masks."""
        weights = weights | {n: aligned(weights[n] * keep) for n, keep in self._keep.items()}
        return weights | {"Wo": aligned(outputs.with_parts(self.constants | weights)["Wo"])}

    @cached_property
    def cell(self) -> cells.Cell:
        settings, reading = self.settings, self.settings.read_as
        clock = Clock(
            settings.hidden,
            settings.clock_periods,
            reading.clock_origin,
            reading.slow_feeds_fast,
            reading.ticking,
        )
        listening = reading.idle_modules_listen
        return (cells.ListeningClockwork if listening else CELLS[settings.row.cell])(clock)

    @cached_property
    def head(self) -> Softmax:
        return CRF(self.labels) if self.settings.crf else Softmax()

    @cached_property
    def _arrays(self) -> Arrays:
        settings, row, hidden = self.settings, self.settings.row, self.settings.hidden
        n_in = settings.window * settings.embedding
        n_out = 2 * hidden if row.bidirectional and settings.uses_adam else hidden
        arrays: Arrays = {
            "E": Parameter("embedding", (self.n_words + 1, settings.embedding)),  # and padding
            "window": np.array(settings.window, np.int64),
            **self.cell.arrays(n_in, self.n_labels),
            **dense(n_out, self.n_labels, "o"),
            **self.head.arrays(),
            **{f"keep.{name}": keep for name, keep in self._keep.items()},
        }
        if row.bidirectional:
            arrays |= under("backward", self.cell.arrays(n_in, self.n_labels))
        if row.deep:
            arrays["transform"] = Parameter("weight", (hidden, hidden))
            arrays |= under("upper", self.cell.arrays(hidden, self.n_labels))
        if row.convolutional:
            narrow = settings.read_as.window_after_convolution
            shape = (settings.filter_width, settings.embedding if narrow else n_in)
            arrays["F"] = Parameter("filter", shape)
        return arrays | self._output_arrays(self.n_labels if self.cell.scores_labels else n_out)

    def _output_arrays(self, n_in: int) -> Arrays:
        settings = self.settings
        arrays: Arrays = {}
        if settings.row.dialog_aware:
            arrays |= outputs.history_arrays(self.n_bits, self.n_labels)
        if settings.label_parts and not self.cell.scores_labels:
            arrays |= outputs.part_arrays(n_in, self.labels)
        if settings.summary:
            arrays["Ws"] = Parameter("bias", (n_in, self.n_labels))
        if settings.intent_weight:  # even with no intents, so that one compile serves any corpus
            arrays |= dense(n_in, max(self.n_intents, 1), "i")
        return arrays

    @cached_property
    def _keep(self) -> dict[str, NDArray[np.float32]]:
        """A rate for every weight, so that one compile serves any choice of layers."""
        settings = self.settings
        names = DROP_LAYERS["all"] if settings.row.dropconnect else ()
        rates = dict.fromkeys(DROP_LAYERS[settings.drop_layers], settings.drop_rate)
        return {name: np.array(1 - rates.get(name, 0), np.float32) for name in names}

    @property
    def parameters(self) -> dict[str, Parameter]:
        """What is learned."""
        return {n: a for n, a in self._arrays.items() if isinstance(a, Parameter)}

    @property
    def constants(self) -> dict[str, NDArray[Any]]:
        """What is not: masks, periods, sizes and rates."""
        return {n: a for n, a in self._arrays.items() if not isinstance(a, Parameter)}

    @property
    def parameter_count(self) -> int:
        return self.settings.ensemble * sum(each.count for each in self.parameters.values())

    def symbols(self) -> Symbols:
        """A graph input for each parameter and constant."""
        learned = {n: symbol(n, len(p.shape)) for n, p in self.parameters.items()}
        return learned | {n: symbol(n, a.ndim, a.dtype.name) for n, a in self.constants.items()}

    def initial_weights(self, rng: np.random.Generator) -> Weights:
        reading, weights = self.settings.read_as, {}
        for name, parameter in self.parameters.items():
            by_size = self.settings.uses_adam and name != "E"  # keeps each layer's variance
            scale = (3 / parameter.fan_in) ** 0.5 if by_size else reading.initial_scale
            weights[name] = parameter.draw(rng, scale)
        if reading.unit_embeddings:
            weights["E"] /= np.linalg.norm(weights["E"], axis=1, keepdims=True)
        if self.settings.uses_adam:  # padding and unknown spellings add nothing to a word's sum
            weights["E"][PADDING] = 0
        return {name: aligned(array) for name, array in weights.items()}
