"""The graphs that tag.

With ``padded``, sentences may be filled up at the end with `PADDING` words, which change nothing.
"""

from dataclasses import replace

from theano_cwrnn.backend import T, Variable, symbol
from theano_cwrnn.backend.graph import Graph
from theano_cwrnn.backend.row_tables import tabulate
from theano_cwrnn.layers.inputs import PADDING
from theano_cwrnn.layers.layer import Batch
from theano_cwrnn.layers.layout import Layout
from theano_cwrnn.layers.parameters import Symbols
from theano_cwrnn.network.assembly import Network


def new_batch(*, batched: bool = True, padded: bool = False, training: bool = False) -> Batch:
    """The data of a graph: several sentences of one length, or else one."""
    batch = Batch(training=training)
    words, size = batch["words"], batch["batch_size"][0] if batched else None
    return replace(batch, layout=Layout(size, T.neq(words, PADDING) if padded else None))


def scoring_graph(network: Network, *, padded: bool = False) -> Graph:
    """`Network.scores`"""
    p, batch = network.symbols(), new_batch(padded=padded)
    scores = scores_of_words(network, p, batch)
    return Graph(batch.inputs, scores)


def scoring_halves(network: Network) -> tuple[Graph, Graph, list[str]]:
    """`scoring_graph` for a window of one word, whose products are the same wherever it stands.

    The first half reads the features of distinct words. The second takes its outputs as tables,
    by the names that come last, and the column "distinct" picks their rows.
    """
    p, batch, x = network.symbols(), new_batch(), symbol("x", 2)
    scores, features = network.scores(p, x, batch), Batch()["features"]
    distinct = network.alone(p, features)
    tables, scores = tabulate(scores, x, distinct, batch["distinct"], batch.inputs)
    return Graph([features], list(tables.values())), Graph(batch.inputs, scores), list(tables)


def decoding_graph(network: Network) -> Graph:
    """`Network.decode`, from the column "scores"."""
    batch = new_batch()
    decoded = network.decode(network.symbols(), batch["scores"], batch)
    return Graph(batch.inputs, decoded)


def tagging_graph(network: Network, *, padded: bool = False) -> Graph:
    """Each word's label, from one network and in one go."""
    p, batch = network.symbols(), new_batch(padded=padded)
    scores = scores_of_words(network, p, batch)
    labels = network.decode(p, scores[0], batch)[0]
    return Graph(batch.inputs, [labels])


def scores_of_words(network: Network, p: Symbols, batch: Batch) -> list[Variable]:
    _, embedded = network.embed(p, batch)
    return network.scores(p, network.windows(p, embedded, batch), batch)
