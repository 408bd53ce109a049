"""Spans, layouts and mistakes, from predictions that are given rather than learnt."""

import json
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlleval
from theano_cwrnn.cli import tag_output
from theano_cwrnn.cli.mistakes import mistakes_page
from theano_cwrnn.corpus import UNKNOWN, Sentence, Vocabulary
from theano_cwrnn.inference.answering import as_json
from theano_cwrnn.inference.evaluation import Evaluation, confusions
from theano_cwrnn.inference.tagged import Prediction, Span, Tagged, chunks
from theano_cwrnn.inference.tokenising import Splitter

VOCABULARY = Vocabulary((UNKNOWN, "to", "st", "louis"), ("O", "B-city"), "lower")


def tagged(text, labels, confidences=None, scheme="IOB2", intent=None):
    prediction = Prediction(labels.split(), confidences or [1.0] * len(labels.split()), intent)
    return Tagged.of(text, Splitter(VOCABULARY).split(text), prediction, scheme, VOCABULARY)


def sentence(labels, intent=None):
    return Sentence(("to",) * len(labels.split()), tuple(labels.split()), intent=intent)


def predicted(labels, intent=None):
    return Prediction(labels.split(), [0.5] * len(labels.split()), intent)


@settings(derandomize=True)
@given(st.lists(st.sampled_from(["O", "B", "I", *(f"{p}-{t}" for p in "BIESULM" for t in "ab")])))
def test_chunks_are_the_scorers(labels):
    assert [conlleval.Span(*chunk) for chunk in chunks(labels)] == conlleval.spans(labels)


def test_a_span_points_into_the_line_as_typed_and_is_as_sure_as_its_weakest_word():
    line = tagged(
        " e\u0301te\u0301  to Le\u0301on\tSud!", "O O B-city I-city", [0.1, 0.2, 0.9, 0.7]
    )
    assert line.spans == [Span("city", "Le\u0301on\tSud", 11, 20, 0.7, "Le\u0301on\tSud")]
    assert line.tokens == ["e\u0301te\u0301", "to", "Le\u0301on", "Sud", "!"]


@pytest.mark.parametrize(
    ("scheme", "seen", "expected"),
    [
        ("IOB2", "B-x I-x B-x", "O B-x I-x I-x O B-x O"),
        ("IOB2", "B I O", "O B I I O O O"),
        ("BMES", "B-x E-x S-x", "O B-x M-x E-x O S-x O"),
    ],
)
def test_hidden_punctuation_is_outside_unless_a_span_crosses_it(scheme, seen, expected):
    line = tagged("(St. Louis, MO)", seen, scheme=scheme)
    assert line.labels == expected.split()
    assert line.spans[0].text == "St. Louis"


def test_each_layout_shows_the_spans_and_the_intent():
    line = tagged("to St Louis!", "O B-city I-city", intent="go")
    assert tag_output.with_brackets(line) == "to [St Louis](city)!\tgo"
    assert tag_output.as_conll(line) == "# intent = go\nto\tO\nSt\tB-city\nLouis\tI-city\n!\tO\n"
    assert "mSt Louis\x1b[0m" in tag_output.with_colours(line)


def test_no_layout_passes_on_a_control_character():
    text = "to\x1bc \x9b2 \u202e\x07\u2028\x7fLouis"
    line = tagged(text, "O B-\x1bx I-\x1bx O", intent="\x1bc")
    assert json.loads(as_json(line))["text"] == text
    for layout in (
        as_json,
        tag_output.as_conll,
        tag_output.with_brackets,
        tag_output.with_colours,
    ):
        shown = (
            layout(line).replace("\x1b[", "") if layout is tag_output.with_colours else layout(line)
        )
        assert shown.replace("\t", "").replace("\n", "").isprintable()


def test_each_kind_of_mistake_is_named():
    gold = sentence("B-a B-b O B-c I-c B-d O", "fly")
    assert list(confusions(gold, predicted("B-a B-x O B-c O O B-e", "eat"))) == [
        ("wrong slot", "b", "x"),
        ("wrong bounds", "c", "c"),
        ("missed", "d", None),
        ("invented", None, "e"),
        ("wrong intent", "fly", "eat"),
    ]


def test_gold_in_another_scheme_scores_in_full():
    gold, ours = [sentence("B-a E-a S-a O")], [predicted("B-a I-a B-a O")]
    score = Evaluation(gold, ours, "IOB2").score
    assert (score.f1, score.accuracy) == (100, 100)
    assert "intent" not in score.report() + str(score.as_dict())


def test_a_whole_sentence_needs_its_intent_and_every_span():
    gold = [sentence("B-a", intent) for intent in ("x", "x", "x", "unseen", None)]
    ours = [predicted(labels, "x") for labels in ("B-a", "O", "B-b", "B-a", "B-a")]
    score = Evaluation(gold, ours, "IOB2").score.as_dict()
    assert (score["intent_accuracy"], score["sentence_accuracy"]) == (75, 25)


def test_the_page_shows_only_the_mistakes_and_markup_stays_text():
    evil, tags, texts = "<script>alert(1)</script>", [], []
    gold = [sentence("O"), Sentence((evil,), (f"B-{evil}",), intent=evil)]
    evaluation = Evaluation(gold, [predicted("O"), predicted("B-city", "go")], "IOB2")
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda *tag: tags.append(tag), texts.append
    parser.feed(mistakes_page(evaluation, VOCABULARY, evil))
    assert "script" not in dict(tags)
    assert [attributes for name, attributes in tags if name == "article"] == [[("id", "s2")]]
    assert {evil, "wrong slot", "wrong intent", "not in training"} <= set(map(str.strip, texts))
