import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlleval
from theano_cwrnn.corpus.schemes import SCHEMES, detect_scheme, from_iob2, to_iob2

SAME_CHUNKS = {
    "IOB1": "I-a I-a I-a B-a O I-b-c I-a",
    "IOB2": "B-a I-a I-a B-a O B-b-c B-a",
    "IOE1": "I-a I-a E-a I-a O I-b-c I-a",
    "IOE2": "I-a I-a E-a E-a O E-b-c E-a",
    "BIOES": "B-a I-a E-a S-a O S-b-c S-a",
    "BILOU": "B-a I-a L-a U-a O U-b-c U-a",
    "BMES": "B-a M-a E-a S-a O S-b-c S-a",
}
LABELS = ["O", *(prefix + slot for prefix in "BIESLUM" for slot in ("", "-a", "-b"))]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_each_scheme_is_recognised_and_converted(scheme):
    labels, iob2 = (tuple(SAME_CHUNKS[name].split()) for name in (scheme, "IOB2"))
    assert detect_scheme([labels]) == scheme
    assert (to_iob2(labels), from_iob2(iob2, scheme)) == (iob2, labels)


@pytest.mark.parametrize("rows", [[], [["O"]], [["B", "I"]], [["B-a"], ["O", "I-a"]]])
def test_no_chunks_bare_labels_and_a_stray_i_are_iob2(rows):
    assert detect_scheme(rows) == "IOB2"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(LABELS)), st.sampled_from(list(SCHEMES)))
def test_any_labels_keep_the_chunks_that_the_scorer_finds(labels, scheme):
    assert conlleval.spans(from_iob2(labels, scheme)) == conlleval.spans(labels)
