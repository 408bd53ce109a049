"""From label scores, a row for each word, to a loss or to labels."""

from theano_cwrnn.backend import T, Variable, log_softmax
from theano_cwrnn.layers.layout import Layout
from theano_cwrnn.layers.parameters import Arrays, Symbols


def at_labels(values: Variable, labels: Variable) -> Variable:
    """One entry of each row. A label of -1 gives zero."""
    is_label = T.eq(labels[:, None], T.arange(values.shape[1], dtype=labels.dtype)[None, :])
    return (values * is_label).sum(axis=1)


def word_losses(scores: Variable, labels: Variable) -> Variable:
    """-log softmax(scores)[label] for each word: equation 4.2 and §2.2.3.1."""
    return -at_labels(log_softmax(scores), labels)


def best_labels(scores: Variable) -> Variable:
    """Each word's likeliest label."""
    return T.argmax(scores, axis=1)


class Softmax:
    """The head that labels each word by itself."""

    def arrays(self) -> Arrays:
        return {}

    def losses(self, p: Symbols, scores: Variable, labels: Variable, layout: Layout) -> Variable:
        """A sentence's -log probability, shared out among its words."""
        return word_losses(scores, labels)

    def decode(self, p: Symbols, scores: Variable, layout: Layout) -> list[Variable]:
        """The best labels, and the probability of each."""
        labels = best_labels(scores)
        return [labels, T.exp(at_labels(log_softmax(scores), labels))]
