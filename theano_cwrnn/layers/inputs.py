"""From word ids to a row of features for each word."""

from theano_cwrnn.backend import T, Variable, convolve
from theano_cwrnn.layers.layout import ONE_SENTENCE, Layout

PADDING = -1  # §4.2.2; as an index it picks the embeddings' last row


def pad(ids: Variable, window: Variable, layout: Layout = ONE_SENTENCE) -> Variable:
    """Add enough padding at both ends for every word to have a full window."""
    shape = [window // 2 * layout.stride, *(ids.shape[axis] for axis in range(1, ids.ndim))]
    edge = T.alloc(T.constant(PADDING, dtype=ids.dtype), *shape)
    return T.concatenate([edge, layout.words_only(ids, PADDING), edge])


def summed_embeddings(E: Variable, features: Variable) -> Variable:
    """Each word as the sum of the embeddings of its features: (N, k) ids give (N, d)."""
    stacked = E[features.T.flatten()].reshape((features.shape[1], -1))
    return stacked.sum(axis=0).reshape((features.shape[0], E.shape[1]))


def context_windows(padded: Variable, window: Variable, layout: Layout = ONE_SENTENCE) -> Variable:
    """Join each row of a padded sentence to its neighbours (§4.2.2, Table 5.6).

    (N + window - 1, d) becomes (N, window * d).
    """
    length = padded.shape[0] - (window - 1) * layout.stride
    neighbours = T.arange(length)[:, None] + layout.stride * T.arange(window)[None, :]
    return padded[neighbours.flatten()].reshape((length, window * padded.shape[1]))


def convolution(x: Variable, F: Variable, layout: Layout = ONE_SENTENCE) -> Variable:
    """Wide convolution with one filter, max-pooled back to the input's size (§4.2.2.4).

    x is (N, d) and F is (width, d). Of the N + width - 1 rows the N centred ones are kept,
    and their 2d - 1 columns are pooled in pairs, the last one alone.
    """
    x, margin = layout.words_only(x), F.shape[0] // 2
    if layout.batch_size is None:
        wide = convolve(x, F)[margin : margin + x.shape[0]]
    else:  # end to end, with enough zeros between them that the filter sees one at a time
        rows, spacing = T.arange(x.shape[0]), x.shape[0] // layout.batch_size + margin
        places = rows % layout.batch_size * spacing + rows // layout.batch_size
        apart = T.zeros((layout.batch_size * spacing - margin, x.shape[1]), x.dtype)
        wide = convolve(T.set_subtensor(apart[places], x), F)[places + margin]
    return T.maximum(wide[:, ::2], T.concatenate([wide[:, 1::2], wide[:, -1:]], axis=1))
