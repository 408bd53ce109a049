"""The graphs of a network: one training step, and tagging.

With ``padded``, sentences may be filled up at the end with `PADDING` words, which change nothing.
"""

from theano_cwrnn.backend import Graph, T, Variable, grad, symbol
from theano_cwrnn.layers.dropping import dropout
from theano_cwrnn.layers.heads import Softmax, best_labels, word_losses
from theano_cwrnn.layers.inputs import PADDING, pad, summed_embeddings
from theano_cwrnn.layers.layout import Layout
from theano_cwrnn.layers.parameters import Symbols, within
from theano_cwrnn.network import Network
from theano_cwrnn.training.distinct_words import table_name
from theano_cwrnn.training.updates import adagrad_on_rows, adam, sgd

# What a graph may read for each word: the dimensions and type of a column of `Encoded`.
COLUMNS = {
    "words": (1, "int32"),
    "features": (2, "int32"),
    "history": (2, "float32"),
    "labels": (1, "int32"),
    "intents": (1, "int32"),
    "noise": (1, "uint32"),
    "batch_size": (1, "int64"),
    "distinct": (1, "int32"),
    "scores": (2, "float32"),
    "intent_scores": (2, "float32"),
}


def training_graph(network: Network, *, padded: bool = False) -> Graph:
    """One step. The output is each word's loss before it."""
    return (_tuned_step if network.settings.uses_adam else _thesis_step)(network, padded)


def _thesis_step(network: Network, padded: bool) -> Graph:
    """SGD on one sentence."""
    p, per_word, layout = _inputs(network, padded, "labels", "noise")
    reading, lr = network.settings.read_as, symbol("lr", 0)
    ids, embedded = _embed(network, p, layout)
    scores = network.scores(network.thinned(p, p["noise"][0]), embedded, layout)
    losses = layout.words_only(word_losses(scores, p["labels"]))
    mean = losses.sum() / layout.present.sum().astype("float32") if padded else losses.mean()

    # Of the embeddings, only this sentence's rows are touched, whatever the vocabulary's size.
    dense = [p[name] for name in network.parameters if name != "E"]
    by_rows, *by_dense = grad(mean if reading.mean_loss else losses.sum(), [embedded, *dense])
    updates = sgd(dict(zip(dense, by_dense, strict=True)), lr)
    moved = T.inc_subtensor(embedded, -lr * by_rows)
    updates[p["E"]] = _at_unit_length(moved[ids]) if reading.unit_embeddings else moved
    return Graph(per_word, [losses], updates)


def _tuned_step(network: Network, padded: bool) -> Graph:
    """Adam on a batch, with dropout, and with the intent's loss beside the labels'."""
    p, per_word, layout = _inputs(network, padded, "labels", "intents", "noise", "batch_size")
    lr, embedding_lr, keep, intent_weight, batch = (
        symbol(name, 0) for name in ("lr", "embedding_lr", "keep", "intent_weight", "batch")
    )
    features, embedded = _embed(network, p, layout)
    thin = network.thinned(p, p["noise"][0])
    x = dropout(network.inputs(thin, embedded, layout), keep, p["noise"], "x")
    h = network.states(thin, x, layout)
    h = h if network.cell.scores_labels else dropout(h, keep, p["noise"], "h")
    losses = network.head.losses(p, network.label_scores(thin, h, layout), p["labels"], layout)
    for scores in network.intent_scores(p, h, layout):
        losses += intent_weight * word_losses(scores, p["intents"])
    losses = layout.words_only(losses)

    dense = [p[name] for name in network.parameters if name != "E"]
    by_words, *by_dense = grad(losses.sum() / batch, [embedded, *dense])
    updates = adam(dict(zip(dense, by_dense, strict=True)), lr)
    updates |= adagrad_on_rows(p["E"], features, by_words, embedding_lr)
    return Graph(per_word, [losses], updates)


def tagging_graph(network: Network, *, padded: bool = False) -> Graph:
    """Each word's likeliest label. It is the short cut for one network with a softmax head."""
    scoring = scoring_graph(network, padded=padded)
    return Graph(scoring.per_word, [best_labels(scoring.outputs[0])])


def scoring_graph(network: Network, *, padded: bool = False) -> Graph:
    """Each word's label scores and, with an intent head, its sentence's intent scores."""
    p, per_word, layout = _inputs(network, padded, "batch_size")
    x = network.inputs(p, _embed(network, p, layout)[1], layout)
    return Graph(per_word, _scores(network, p, x, layout))


def scoring_halves(network: Network) -> tuple[Graph, Graph]:
    """`scoring_graph` for a window of one word, whose drives are the same wherever it stands.

    The first half reads distinct words. The second takes its outputs as tables, and the column
    "distinct" picks their rows.
    """
    p, per_word, layout = _inputs(network, False, "batch_size", "distinct")
    x, drives, tables = summed_embeddings(p["E"], p["features"]), list[Variable](), {}
    directions = {"drives": p}
    if network.settings.row.bidirectional:
        directions["backward.drives"] = within("backward", p)
    for name, weights in directions.items():
        own = network.cell.drives(weights, x)
        tables[name] = [symbol(table_name(i), 2) for i, _ in enumerate(own, len(drives))]
        drives += own
    scores = _scores(network, {**p, **tables}, p["distinct"], layout)
    return Graph([p["features"]], drives), Graph(per_word, scores)


def decoding_graph(network: Network) -> Graph:
    """From the outputs of `scoring_graph` to the best of each, and its probability."""
    names = ["scores", "batch_size", *(["intent_scores"] if network.settings.intent_weight else [])]
    scores, batch_size, *intents = per_word = [symbol(name, *COLUMNS[name]) for name in names]
    p, layout = network.symbols(), Layout(batch_size[0])
    outputs = network.head.decode(p, scores, layout)
    for each in intents:
        outputs += Softmax().decode(p, each, layout)
    return Graph(per_word, outputs)


def _scores(network: Network, p: Symbols, x: Variable, layout: Layout) -> list[Variable]:
    h = network.states(p, x, layout)
    return [network.label_scores(p, h, layout), *network.intent_scores(p, h, layout)]


def _inputs(network: Network, padded: bool, *names: str) -> tuple[Symbols, list[Variable], Layout]:
    """All symbols by name; those that have a row for each word; and how those rows lie."""
    settings = network.settings
    extra = ["features"] * settings.uses_adam + ["history"] * settings.row.dialog_aware
    columns = {name: symbol(name, *COLUMNS[name]) for name in ["words", *extra, *names]}
    batch_size = columns["batch_size"][0] if "batch_size" in columns else None
    layout = Layout(batch_size, T.neq(columns["words"], PADDING) if padded else None)
    return {**network.symbols(), **columns}, list(columns.values()), layout


def _embed(network: Network, p: Symbols, layout: Layout) -> tuple[Variable, Variable]:
    """The ids of the padded sentence, and its embeddings."""
    tuned = network.settings.uses_adam
    ids = pad(p["features" if tuned else "words"], p["window"], layout)
    return ids, summed_embeddings(p["E"], ids) if tuned else p["E"][ids]


def _at_unit_length(rows: Variable) -> Variable:
    """The matrix that these rows were picked from, with them rescaled."""
    return T.set_subtensor(rows, rows / T.sqrt(T.sqr(rows).sum(axis=1, keepdims=True)))
