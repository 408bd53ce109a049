"""What is passed over, and how labels and values come back. A look-up stands in for the network."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theano_cwrnn import Settings
from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.corpus.noise.disfluencies import Disfluencies
from theano_cwrnn.corpus.noise.languages import language_of
from theano_cwrnn.corpus.noise.speller import Speller
from theano_cwrnn.corpus.schemes import to_iob2
from theano_cwrnn.inference.predictor import Predictor, Readout
from theano_cwrnn.training.fitting import fit_vocabulary


def sentence(text):
    """Each word is O, or has its label after a slash."""
    pairs = [(*word.split("/"), "O")[:2] for word in text.split()]
    return Sentence(*zip(*pairs, strict=True))


TRAIN = [
    sentence("what is the way to new/B-city york/I-city , please"),
    sentence("to boston/B-city with duran/B-band"),
    sentence("to 北/B-city 京/I-city and the 5/B-code"),
]


class LookUp:
    """It labels each word as training did, and any unknown one as a city."""

    def __init__(self, vocabulary, train):
        known = {w: label for s in train for w, label in zip(s.words, s.labels, strict=True)}
        names = (known.get(word, "B-city" if word == "<UNK>" else "O") for word in vocabulary.words)
        self._labels = vocabulary.label_ids(names).astype(np.int64)

    def tag(self, sentences):
        return self._labels[sentences.columns["words"]]

    def read(self, sentences):
        return Readout(labels := self.tag(sentences), np.full(len(labels), 0.75, np.float32))


def tagger(train=TRAIN, **options):
    vocabulary = fit_vocabulary(Settings(**options), Vocabulary.from_training(train), train)
    return Predictor(vocabulary, LookUp(vocabulary, train))


TAGGER = tagger()


@pytest.mark.parametrize(
    ("line", "spans"),
    [
        ("to uh", []),
        ("Ummm, to ähm Boston euh", [("Boston", "Boston")]),
        ("TO UH BOSTON", [("BOSTON", "BOSTON")]),
        ("to New uh York", [("New uh York", "New York")]),
        ("to New, erm, York", [("New, erm, York", "New York")]),
        ("to New... hmm York", [("New... hmm York", "New York")]),
        ("to New...uh...York", [("New...uh...York", "New York")]),
        ("to New (uh) York", [("New (uh) York", "New York")]),
        ("to New - uh - York", [("New - uh - York", "New York")]),
        ("to 北嗯京", [("北嗯京", "北京")]),
        ("to to Boston uh boston", [("Boston uh boston", "Boston")]),
        ("to new new york", [("new new york", "new york")]),
        ("to Walla Walla", [("Walla Walla", "Walla Walla")]),
        ("to Umm", [("Umm", "Umm")]),
        ("to the ER", [("ER", "ER")]),
    ],
)
def test_a_span_has_its_text_and_a_fluent_value(line, spans):
    assert [(span.text, span.value) for span in TAGGER.tag(line).spans] == spans


def test_without_noise_in_training_nothing_is_passed_over():
    assert [span.text for span in tagger(noise_rate=0).tag("to uh").spans] == ["uh"]


def test_a_repeated_digit_is_never_lost_from_a_value():
    assert [span.value for span in TAGGER.tag("the 5 5 5").spans] == ["5 5 5"]


def test_a_marker_leaves_a_value_only_if_a_known_one_remains():
    train = [*TRAIN, sentence("to a/B-city well/I-city you/I-city know/I-city")]
    assert tagger(train).tag("to New you know York").spans[0].value == "New York"
    assert tagger(train).tag("to Leeds you know York").spans[0].value == "Leeds you know York"


def test_a_word_that_may_mean_something_stays_in_its_value():
    train = [*TRAIN, sentence("knee/B-part one/B-n"), sentence("right/B-part knee/I-part ,")]
    train += [sentence("arm/B-part"), sentence("left/B-part arm/I-part")]
    train += [sentence("bravo/B-n nine/I-n"), sentence("seven/B-n oh/I-n")]
    lines = ["right arm", "one one", "bravo bravo nine", "bravo oh nine"]
    assert [tagger(train).tag(line).spans[0].value for line in lines] == lines


def test_a_sound_in_a_value_is_kept_there_however_rare():
    train = [sentence("to er/B-place and umm/B-city qasr/I-city"), *[sentence("a b " * 100)] * 99]
    find = Disfluencies.fit(train, ["Uh Huh Her"]).find
    assert list(find(["er", "umm", "qasr", "umm", "to", "uh", "huh", "uh", "to"])) == [3, 7]


def test_training_shows_what_is_a_word_after_all():
    train = [sentence("weck mich um 7/B-time"), sentence("play play/B-song for 4/B-n 7/B-time")]
    find = Disfluencies.fit(train).find
    assert not find(["play", "play", "um", "2", "2"])
    assert list(find(["mich", "mich", "äh", "um"])) == [2, 1]
    assert not find(["mhm"])


def test_labels_come_back_in_the_scheme_of_the_training_data():
    own = Predictor(replace(TAGGER.vocabulary, scheme="BIOES"), TAGGER._runtime)
    words = ["uh", "boston", "boston", "um"]
    assert own.predict([words]) == [["O", "B-city", "E-city", "O"]]


@settings(derandomize=True)
@given(st.lists(st.sampled_from(["uh", ",", "to", "new", "york", "5", "Um"]), max_size=8))
def test_fillers_change_no_other_label_and_both_ways_of_tagging_agree(words):
    (labels,), (found,) = TAGGER.predict([words]), TAGGER.analyse([words])
    assert list(found.labels) == list(labels)
    assert len(labels) == len(found.confidences) == len(words)
    if "to" in words and words[-1] not in (",", "Um"):
        assert TAGGER.predict([[*words, "er"]]) == [[*to_iob2(labels), "O"]]


def test_the_speller_takes_the_commonest_word_that_is_one_slip_away():
    speller = Speller.fit(["boston"] * 2 + ["play"] * 3 + ["plan"] * 2 + ["once", "12", "12"])
    for typed in ("bsoton", "bostn", "bosston", "bostin"):
        assert speller.meant(typed) == "boston"
    assert [speller.meant(w) for w in ("pla", "play", "onc", "13")] == ["play", "plan", None, None]


def test_markers_are_those_of_the_language():
    assert "halt" in language_of(["Wo", "ist", "der", "Zug"]).markers
    assert "you know" in language_of(["What", "is", "it"]).markers
    assert language_of(["co", "to", "jest"]).markers == []


def test_numbers_are_spelt_as_they_are_said():
    spelt = map(language_of(["to", "the"]).spelt_out, ["345", "007", "5pm"])
    assert list(map(" ".join, spelt)) == ["three hundred forty five", "zero zero seven", "5pm"]
    assert language_of(["mikä"]).spelt_out("5") == ["5"]
