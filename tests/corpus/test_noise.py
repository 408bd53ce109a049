import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conlleval import spans
from theano_cwrnn.corpus import Sentence, load_corpus
from theano_cwrnn.corpus.noise.kinds import KINDS, Noise, noises_named
from theano_cwrnn.corpus.schemes import to_iob2
from theano_cwrnn.errors import UserError

DEMO = load_corpus("demo").train
TRIP = Sentence(
    ("To", "Rio", "de", "Janeiro", "Monday", "?"),
    ("O", "B-city", "I-city", "E-city", "S-day", "O"),
    intent="go",
)


def values(sentence):
    return [(s.type, sentence.words[s.start : s.end]) for s in spans(sentence.labels)]


def count_words(sentences):
    return sum(len(sentence.words) for sentence in sentences)


@pytest.mark.parametrize("kind", KINDS)
def test_noise_depends_on_its_seed_and_a_rate_of_0_changes_nothing(kind):
    corpus, noise = (*DEMO, *[TRIP] * 20), Noise(kind, 0.5)
    assert noise.added_to(corpus, 1) == noise.added_to(corpus, 1) != noise.added_to(corpus, 2)
    assert Noise(kind, 0).added_to(DEMO) == DEMO


@pytest.mark.parametrize(
    "kind", ["fillers", "markers", "repeats", "stray-words", "false-starts", "side-speech"]
)
def test_added_words_leave_each_value_whole_with_its_own_first_and_last_word(kind):
    for clean, noisy in zip(DEMO, Noise(kind, 0.5).added_to(DEMO), strict=True):
        for (slot, words), (found, longer) in zip(values(clean), values(noisy), strict=True):
            rest = iter(longer)
            assert (slot, words[0], words[-1]) == (found, longer[0], longer[-1])
            assert all(word in rest for word in words)


def test_a_rate_is_the_share_of_words_or_of_sentences():
    assert count_words(Noise("fillers", 0.2).added_to(DEMO)) / count_words(DEMO) == pytest.approx(
        1.2, abs=0.02
    )
    changed = sum(
        a != b for a, b in zip(DEMO, Noise("side-speech", 0.2).added_to(DEMO), strict=True)
    )
    assert changed / len(DEMO) == pytest.approx(0.2, abs=0.04)


def test_what_repeats_and_plain_text_come_to():
    ((repeated,), (plain,)) = (Noise(kind, 1).added_to([TRIP]) for kind in ("repeats", "plain"))
    assert values(repeated) == [
        ("city", ("Rio", "Rio", "de", "de", "Janeiro", "Janeiro")),
        ("day", ("Monday", "Monday")),
    ]
    assert len(repeated.words) == 12
    assert (plain.words, plain.intent) == (("to", "rio", "de", "janeiro", "monday"), "go")


def test_a_slip_changes_a_word_by_at_most_one_letter_in_length_and_no_label():
    for noisy in Noise("slips", 1).added_to([TRIP] * 50):
        assert noisy.labels == to_iob2(TRIP.labels)
        assert noisy.words != TRIP.words
        assert all(abs(len(a) - len(b)) <= 1 for a, b in zip(noisy.words, TRIP.words, strict=True))


def test_a_recogniser_makes_each_of_its_errors_and_never_joins_two_values():
    heard = Noise("recognition", 0.3).added_to([TRIP] * 2000)
    cities = {dict(values(sentence)).get("city") for sentence in heard}
    assert cities >= {
        ("Rio", "Janeiro"),
        ("Rio", "de", "Jan", "eiro"),
        ("Riode", "Janeiro"),
        ("Rio", "To", "de", "Janeiro"),
        ("Rio", "Monday", "Janeiro"),
    }
    assert not any("JaneiroMonday" in word for sentence in heard for word in sentence.words)


@settings(derandomize=True)
@given(
    st.lists(st.tuples(st.text(min_size=1), st.sampled_from(["O", "B-a", "I-a", "I-b", "B"]))),
    st.sampled_from(list(KINDS)),
)
def test_any_sentence_keeps_some_words_and_gains_no_span(pairs, kind):
    clean = Sentence(tuple(word for word, _ in pairs), tuple(label for _, label in pairs))
    (noisy,) = Noise(kind, 0.9).added_to([clean])
    slots = iter(slot for slot, _ in values(clean))
    assert all(slot in slots for slot, _ in values(noisy))
    assert all(noisy.words) and bool(noisy.words) == bool(pairs)


def test_names_and_rates_as_people_type_them():
    assert noises_named(["Slips:.2, false_starts"]) == [
        Noise("slips", 0.2),
        Noise("false-starts", 0.1),
    ]
    assert len(noises_named(["all", "plain"])) == len(KINDS)
    for typed, message in {
        "typos": "one of fillers",
        "slips:20": "0 to 1",
        "slips:": "0 to 1",
    }.items():
        with pytest.raises(UserError, match=message):
            noises_named([typed])
