"""From label scores, a row for each word, to a loss or to labels."""

from theano_cwrnn.backend import T, Variable, log_softmax


def word_losses(scores: Variable, labels: Variable) -> Variable:
    """-log softmax(scores)[label] for each word: equation 4.2 and §2.2.3.1."""
    is_gold = T.eq(labels[:, None], T.arange(scores.shape[1], dtype=labels.dtype)[None, :])
    return -(log_softmax(scores) * is_gold).sum(axis=1)


def best_labels(scores: Variable) -> Variable:
    """Each word's likeliest label."""
    return T.argmax(scores, axis=1)
