"""A model's row and its sizes, assembled into arrays and a symbolic expression."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend import T, Variable, aligned, symbol
from theano_cwrnn.layers import cells, gated
from theano_cwrnn.layers.clock import Clock
from theano_cwrnn.layers.dropconnect import drop_connections
from theano_cwrnn.layers.inputs import context_windows, convolution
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
    n_words: int
    n_labels: int

    def scores(self, p: Symbols, embedded: Variable, abreast: Variable = None) -> Variable:
        """Label scores for each word, from the embeddings of the padded sentence."""
        row, x = self.settings.row, self._features(p, embedded, abreast)
        h = recur(self.cell, p, x, abreast)
        if row.bidirectional:  # §4.2.2.1
            h = h + recur(self.cell, within("backward", p), x, abreast, backwards=True)
        if row.deep:  # §4.2.2.3
            h = recur(self.cell, within("upper", p), T.dot(h, p["transform"]), abreast)
        return h if self.cell.scores_labels else T.dot(h, p["Wo"]) + p["bo"]

    def _features(self, p: Symbols, embedded: Variable, abreast: Variable) -> Variable:
        if not self.settings.row.convolutional:
            return context_windows(embedded, p["window"], abreast)
        if self.settings.read_as.window_after_convolution:
            return context_windows(convolution(embedded, p["F"]), p["window"])
        return convolution(context_windows(embedded, p["window"]), p["F"])

    @property
    def tags_abreast(self) -> bool:
        """A convolution would run across interleaved sentences."""
        return not self.settings.row.convolutional

    def thinned(self, p: Symbols, seed: Variable) -> Symbols:
        """The weights that one training sentence sees."""
        return {**p, **{n: drop_connections(p[n], p[f"keep.{n}"], seed) for n in self._keep}}

    def expected(self, weights: Weights) -> Weights:
        """The weights for tagging: the mean of `thinned` over all masks."""
        return weights | {n: aligned(weights[n] * keep) for n, keep in self._keep.items()}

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
    def _arrays(self) -> Arrays:
        settings, row, hidden = self.settings, self.settings.row, self.settings.hidden
        n_in = settings.window * settings.embedding
        arrays: Arrays = {
            "E": Parameter("embedding", (self.n_words + 1, settings.embedding)),  # and padding
            "window": np.array(settings.window, np.int64),
            **self.cell.arrays(n_in, self.n_labels),
            **dense(hidden, self.n_labels, "o"),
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
            arrays["F"] = Parameter("weight", shape)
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
        return sum(parameter.count for parameter in self.parameters.values())

    def symbols(self) -> Symbols:
        """A graph input for each parameter and constant."""
        learned = {n: symbol(n, len(p.shape)) for n, p in self.parameters.items()}
        return learned | {n: symbol(n, a.ndim, a.dtype.name) for n, a in self.constants.items()}

    def initial_weights(self, rng: np.random.Generator) -> Weights:
        reading = self.settings.read_as
        weights = {n: p.draw(rng, reading.initial_scale) for n, p in self.parameters.items()}
        if reading.unit_embeddings:
            weights["E"] /= np.linalg.norm(weights["E"], axis=1, keepdims=True)
        return {name: aligned(array) for name, array in weights.items()}
