"""The two graphs of a network: one training step, and tagging."""

from theano_cwrnn.backend import Graph, T, Variable, grad, symbol
from theano_cwrnn.layers.heads import best_labels, word_losses
from theano_cwrnn.layers.inputs import pad
from theano_cwrnn.network import Network


def training_graph(network: Network) -> Graph:
    """One SGD step on one sentence (§2.2.3.1.3). The output is each word's loss before it."""
    p, reading, lr = network.symbols(), network.settings.read_as, symbol("lr", 0)
    words, labels = symbol("words", 1, "int32"), symbol("labels", 1, "int32")
    noise = symbol("noise", 1, "uint32")

    ids = pad(words, p["window"])
    embedded = p["E"][ids]
    losses = word_losses(network.scores(network.thinned(p, noise[0]), embedded), labels)
    cost = losses.mean() if reading.mean_loss else losses.sum()

    # Of the embeddings, only this sentence's rows are touched, whatever the vocabulary's size.
    dense = [p[name] for name in network.parameters if name != "E"]
    by_rows, *by_dense = grad(cost, [embedded, *dense])
    updates = {w: w - lr * slope for w, slope in zip(dense, by_dense, strict=True)}
    moved = T.inc_subtensor(embedded, -lr * by_rows)
    updates[p["E"]] = _at_unit_length(moved[ids]) if reading.unit_embeddings else moved
    return Graph([words, labels, noise], [losses], updates)


def tagging_graph(network: Network) -> Graph:
    """The output is each word's label. A span of words is one of `Encoded.abreast`."""
    p, words = network.symbols(), symbol("words", 1, "int32")
    company = symbol("abreast", 1, "int64")
    abreast = company[0] if network.tags_abreast else None
    scores = network.scores(p, p["E"][pad(words, p["window"], abreast)], abreast)
    return Graph([words, company], [best_labels(scores)])


def _at_unit_length(rows: Variable) -> Variable:
    """The matrix that these rows were picked from, with them rescaled."""
    return T.set_subtensor(rows, rows / T.sqrt(T.sqr(rows).sum(axis=1, keepdims=True)))
