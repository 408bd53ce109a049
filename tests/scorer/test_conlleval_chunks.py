"""The library against chunks that regular expressions find, one type at a time."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conlleval import InputError, Scorer, Span, score, sentence_counts, spans
from conlleval.tags import TagTable
from conlleval.tally import score_blocks, score_blocks_strictly

TYPES = ("a", "b-c")
SCHEMES = ("BI", "IE", "BIES", "BILU", "BMES")
LENIENT_CHUNK = "S|BI*E?|I+E?|E"

quickly = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def labels_of(scheme):
    return ["O", *(f"{prefix}-{name}" for prefix in scheme for name in TYPES)]


@st.composite
def corpora(draw):
    """Gold and predicted sentences that mostly agree, often ill formed and sometimes empty."""
    label = st.sampled_from(labels_of(draw(st.sampled_from(SCHEMES))))
    token = st.one_of(label.map(lambda gold: (gold, gold)), st.tuples(label, label))
    sentences = draw(st.lists(st.lists(token, max_size=8), max_size=5))
    return [[[pair[side] for pair in sentence] for sentence in sentences] for side in (0, 1)]


def as_bioes(prefixes):
    return "".join(prefixes).translate(str.maketrans("MLU", "IES"))


def well_formed_chunk(gold):
    used = set(as_bioes(label[0] for sentence in gold for label in sentence))
    if not used & set("ES"):
        return "S|BI*E?"
    return "S|BI*E" if used & set("BS") else "S|B?I*E"


def true_spans(labels, pattern):
    found = []
    for name in TYPES:
        text = as_bioes(label[0] if label[2:] == name else "O" for label in labels)
        found += [Span(name, *match.span()) for match in re.finditer(pattern, text)]
    return sorted(found, key=lambda span: span.start)


def true_counts(gold, predicted, pattern=LENIENT_CHUNK, types=TYPES):
    rows = []
    for pair in zip(gold, predicted, strict=True):
        expected, actual = (
            {span for span in true_spans(labels, pattern) if span.type in types} for labels in pair
        )
        rows.append([len(expected & actual), len(actual), len(expected)])
    return np.array(rows, dtype=int).reshape(-1, 3)


def triple(counts):
    return [counts.correct, counts.predicted, counts.gold]


@quickly
@given(corpora(), st.booleans())
def test_spans_are_the_stretches_that_the_schemes_pattern_matches(corpus, strict):
    for labels in corpus[0]:
        pattern = well_formed_chunk([labels]) if strict else LENIENT_CHUNK
        assert spans(labels, strict=strict) == true_spans(labels, pattern)


@quickly
@given(corpora(), st.booleans())
def test_a_chunk_is_correct_when_its_type_and_both_edges_agree(corpus, strict):
    pattern = well_formed_chunk(corpus[0]) if strict else LENIENT_CHUNK
    result = score(*corpus, strict=strict)
    assert triple(result) == true_counts(*corpus, pattern).sum(axis=0).tolist()
    by_type = {name: true_counts(*corpus, pattern, [name]).sum(axis=0).tolist() for name in TYPES}
    assert {name: triple(counts) for name, counts in result.types.items()} == {
        name: counts for name, counts in by_type.items() if any(counts)
    }


@quickly
@given(corpora())
def test_sentence_counts_have_a_row_for_every_sentence_even_an_empty_one(corpus):
    np.testing.assert_array_equal(sentence_counts(*corpus), true_counts(*corpus))


@quickly
@given(corpora())
def test_the_scorer_gives_the_harmonic_mean_from_label_ids(corpus):
    labels = labels_of("BIESMLU")
    gold_ids, predicted_ids = (
        np.array([labels.index(label) for sentence in side for label in sentence], dtype=np.int32)
        for side in corpus
    )
    scorer = Scorer(labels, gold_ids, np.array([len(sentence) for sentence in corpus[0]], int))
    correct, predicted, gold = true_counts(*corpus).sum(axis=0)
    assert scorer.f1(gold_ids) == (100 if gold else 0)
    assert scorer.f1(predicted_ids) == pytest.approx(200 * correct / max(predicted + gold, 1))


@quickly
@given(corpora(), st.integers(1, 4), st.booleans())
def test_chunks_survive_being_cut_across_blocks(corpus, size, strict):
    gold, predicted = ([label for sentence in side for label in sentence] for side in corpus)
    tags = TagTable()
    blocks = (
        [np.array([tags.id(label) for label in side[at : at + size]]) for side in (gold, predicted)]
        for at in range(0, len(gold), size)
    )
    result = (score_blocks_strictly if strict else score_blocks)(blocks, tags)
    pattern = well_formed_chunk([gold]) if strict else LENIENT_CHUNK
    assert triple(result) == true_counts([gold], [predicted], pattern)[0].tolist()


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        ([["O"], ["O"]], [["O"], ["O", "O"]], "sentence 2: 1 gold labels but 2 predicted"),
        ([["O"], ["O"]], [["O"]], "sentence 2: missing from the predicted"),
        ([], [["O"]], "sentence 1: missing from the gold"),
        (["O", "B-a"], ["O", "B-a"], "must be a list of labels"),
        ([["PER"]], [["O"]], "sentence 1: 'PER' is neither O nor a tag"),
    ],
)
def test_sentences_that_cannot_be_scored_are_refused_with_the_cause(gold, predicted, message):
    with pytest.raises(InputError, match=message):
        score(gold, predicted)


@pytest.mark.parametrize(
    ("ids", "message"),
    [([0], "have 2 tokens"), ([0, 2], "between 0 and 1"), ([-1, 0], "between 0 and 1")],
)
def test_the_scorer_refuses_ids_that_do_not_fit(ids, message):
    scorer = Scorer(["O", "B-a"], np.array([0, 1]), np.array([2]))
    with pytest.raises(InputError, match=message):
        scorer.f1(np.array(ids))
