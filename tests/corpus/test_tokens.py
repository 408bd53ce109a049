import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theano_cwrnn.corpus.tokens import tokenise


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I'd like Boston at 838.", "I 'd like Boston at 838 ."),
        ("i 'd, don't, it\u2019s 'so'", "i 'd , do n't , it \u2019s ' so '"),
        ("10:30 p.m. six o'clock $1,200.50 one-way", "10:30 p.m. six o'clock $ 1,200.50 one - way"),
        ("jusqu'à l'ho\u0302tel", "jusqu' à l' hôtel"),
        ("去北京T3。コーヒー", "去 北 京 T3 。 コ ー ヒ ー"),
        ("नमस्ते दुनिया 서울에서 วัน", "नमस्ते दुनिया 서울에서 วั น"),
        ("a👨\u200d👩\u200d👧👍🏽🇫🇷🇩🇪", "a 👨\u200d👩\u200d👧 👍🏽 🇫🇷 🇩🇪"),
        ("a.b.c.de U.S.A. ab.c.d. 🇫🇷🇩🇪🇮", "a . b . c . de U.S.A. ab . c.d. 🇫🇷 🇩🇪 🇮"),
        ("\ufeff \t\u200b", ""),
    ],
)
def test_text_is_split_into_words(text, words):
    assert tokenise(text).words == tuple(words.split())


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text() | st.text("an't.1o l\u0301北"))
def test_offsets_lead_to_the_words_and_only_invisible_characters_are_left(text):
    words, bounds = tokenise(text)
    assert words == tuple(unicodedata.normalize("NFC", text[start:end]) for start, end in bounds)
    covered = [i for start, end in bounds for i in range(start, end)]
    assert covered == sorted(set(covered))
    left = [c for i, c in enumerate(text) if i not in covered]
    assert not any(c.isprintable() and c != " " for c in left)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("an't.,:_1-! \t"))
def test_plain_text_is_split_as_it_would_be_beside_any_other(text):
    assert tokenise(text).words == tokenise(f"{text} é").words[:-1]


@pytest.mark.parametrize(
    ("text", "last"),
    [("a." * 250_000 + "bc", "bc"), ("🇫🇷" * 250_000, "🇫🇷")],
    ids=["initials", "flags"],
)
def test_a_long_run_is_not_read_again_for_each_token(text, last):
    """Anything worse than linear would take hours."""
    assert tokenise(text).words[-1] == last


def test_a_pile_of_accents_is_not_sorted():
    pile = "e" + "\u0301\u0316" * 1000
    assert tokenise(f"{pile} e\u0301").words == (pile, "\xe9")
