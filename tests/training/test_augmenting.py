from collections import Counter

import numpy as np
import pytest

import conlleval
from theano_cwrnn.corpus import UNKNOWN, Sentence, load_corpus
from theano_cwrnn.inference.encoding import Encoded, encode_examples
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.augmenting import drop_words, swap_affixes, swap_values
from theano_cwrnn.training.fitting import fit_vocabulary

DEMO = load_corpus("demo")
VOCABULARY = fit_vocabulary(Settings(), DEMO.vocabulary, DEMO.train)
EXAMPLES = encode_examples(DEMO.train, VOCABULARY)


def spelt_out(examples):
    words = examples.cut([VOCABULARY.words[i] for i in examples.columns["features"][:, 0]])
    labels = examples.cut([VOCABULARY.labels[i] for i in examples.columns["labels"]])
    return [Sentence(tuple(w), tuple(ls)) for w, ls in zip(words, labels, strict=True)]


def frame(sentence):
    """The sentence with each value cut out."""
    pairs = zip(sentence.words, sentence.labels, strict=True)
    return [word if label == "O" else label for word, label in pairs if label[0] != "I"]


def values(sentences):
    chunks = ((s, span) for s in sentences for span in conlleval.spans(s.labels))
    return [(span.type, s.words[span.start : span.end]) for s, span in chunks]


@pytest.mark.parametrize("rate", [0, 0.4])
def test_swapping_keeps_each_frame_and_fills_it_with_real_values_of_the_slot(rate):
    swapped = spelt_out(swap_values(EXAMPLES, VOCABULARY, rate, np.random.default_rng(0)))
    assert list(map(frame, swapped)) == list(map(frame, DEMO.train))
    assert set(values(swapped)) <= set(values(DEMO.train))
    changed = np.mean([a != b for a, b in zip(values(swapped), values(DEMO.train), strict=True)])
    assert 0.7 * rate <= changed <= rate


def test_rare_words_are_hidden_most_and_keep_their_spelling():
    examples, counts = Encoded.joined([EXAMPLES] * 20), Counter(EXAMPLES.columns["words"].tolist())
    dropped = drop_words(examples, VOCABULARY, 0.25, np.random.default_rng(0), 20)
    before, after = examples.columns["features"], dropped.columns["features"]
    hidden = after[:, 0] == VOCABULARY.words.index(UNKNOWN)
    seen = np.array([counts[word] for word in examples.columns["words"].tolist()])
    assert hidden[seen == 1].mean() == pytest.approx(0.25, abs=0.03)
    assert hidden[seen > 100].mean() < 0.01
    assert np.array_equal(*(each[:, VOCABULARY.spelling_columns] for each in (before, after)))


def test_only_hidden_words_borrow_affixes_and_only_from_each_other():
    rng = np.random.default_rng(0)
    dropped = drop_words(Encoded.joined([EXAMPLES] * 20), VOCABULARY, 0.25, rng, 20)
    before = dropped.columns["features"]
    after = swap_affixes(dropped, VOCABULARY, 0.5, rng).columns["features"]
    hidden = before[:, 0] == VOCABULARY.words.index(UNKNOWN)
    assert np.array_equal(before[~hidden], after[~hidden])
    affixes = slice(2, VOCABULARY.spelling_columns.stop)
    assert np.array_equal(before[:, :2], after[:, :2])
    assert set(map(tuple, after[hidden, affixes])) <= set(map(tuple, before[hidden, affixes]))
    assert (before != after).any(axis=1)[hidden].mean() == pytest.approx(0.48, abs=0.04)


def test_a_value_sets_its_bit_of_history_at_its_last_word_swapped_or_not():
    labels = EXAMPLES.columns["labels"]

    def ends_a_chunk(labels):
        inside = np.array([VOCABULARY.labels[label][0] == "I" for label in [*labels[1:], 0]])
        return (labels != 0) & ~inside

    marked = Encoded(EXAMPLES.columns | {"history": ends_a_chunk(labels)}, EXAMPLES.spans)
    swapped = swap_values(marked, VOCABULARY, 0.3, np.random.default_rng(0)).columns
    ends = ends_a_chunk(swapped["labels"])
    assert swapped["history"][ends].all()
    unswapped = swap_values(marked, VOCABULARY, 1e-9, np.random.default_rng(0)).columns
    assert np.array_equal(unswapped["history"], marked.columns["history"])
