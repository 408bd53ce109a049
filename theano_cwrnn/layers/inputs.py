"""From word ids to a row of features for each word. `recur` explains ``abreast``."""

from theano_cwrnn.backend import T, Variable, convolve

PADDING = -1  # §4.2.2; as an index it picks the embeddings' last row


def pad(words: Variable, window: Variable, abreast: Variable = None) -> Variable:
    """Add enough padding at both ends for every word to have a full window."""
    edge = T.alloc(T.constant(PADDING, dtype=words.dtype), window // 2 * _stride(abreast))
    return T.concatenate([edge, words, edge])


def context_windows(padded: Variable, window: Variable, abreast: Variable = None) -> Variable:
    """Join each row of a padded sentence to its neighbours (§4.2.2, Table 5.6).

    (N + window - 1, d) becomes (N, window * d).
    """
    length = padded.shape[0] - (window - 1) * _stride(abreast)
    neighbours = T.arange(length)[:, None] + _stride(abreast) * T.arange(window)[None, :]
    return padded[neighbours.flatten()].reshape((length, window * padded.shape[1]))


def convolution(x: Variable, F: Variable) -> Variable:
    """Wide convolution with one filter, max-pooled back to the input's size (§4.2.2.4).

    x is (N, d) and F is (width, d). Of the N + width - 1 rows the N centred ones are kept,
    and their 2d - 1 columns are pooled in pairs, the last one alone.
    """
    margin = F.shape[0] // 2
    wide = convolve(x, F)[margin : margin + x.shape[0]]
    return T.maximum(wide[:, ::2], T.concatenate([wide[:, 1::2], wide[:, -1:]], axis=1))


def _stride(abreast: Variable) -> Variable:
    """Rows from a word to the next word of its sentence."""
    return 1 if abreast is None else abreast
