import json

import pytest

from theano_cwrnn.corpus import Sentence
from theano_cwrnn.errors import UserError

FARO = {"id": "a", "type": "labels", "value": {"start": 3, "end": 7, "labels": ["city"]}}
SENTENCE = Sentence(("to", "Faro"), ("O", "B-city"))


def task(*annotations, **data):
    return {"id": 7, "annotations": annotations, "data": {"text": "to Faro", **data}}


@pytest.mark.parametrize("stale", [None, "label", "spans", "entities", "ner"])
def test_the_annotation_is_read_and_not_what_was_imported_with_the_text(stale, read):
    data = {stale: [[0, 2, "city"]]} if stale else {}
    tasks = [task({"result": [FARO]}, **data), task({"result": []}, **data)]
    assert read(json.dumps(tasks)) == (SENTENCE, Sentence(("to", "Faro"), ("O", "O")))


def test_a_choice_of_intent_is_read_and_notes_and_relations_are_not(read):
    results = [
        {"id": "a", "type": "textarea", "value": {"start": 3, "end": 7, "text": ["a town"]}},
        {"type": "relation", "from_id": "a", "to_id": "a"},
        {"from_name": "mood", "type": "choices", "value": {"choices": ["glad"]}},
        {"from_name": "intent", "type": "choices", "value": {"choices": ["go"]}},
    ]
    (sentence,) = read(json.dumps([task({"result": [FARO, *results]}, intent="stay")]))
    assert (sentence.labels, sentence.intent) == (SENTENCE.labels, "go")


def test_cancelled_and_unannotated_tasks_are_counted(read, problems):
    cancelled = {"result": [], "was_cancelled": True}
    tasks = [task(cancelled), task(label=[[0, 2, "city"]]), task(cancelled, {"result": [FARO]})]
    assert read(json.dumps(tasks)) == (SENTENCE,)
    assert "passed over 2 tasks" in problems(json.dumps(tasks))


def test_of_several_annotations_all_agree_or_one_is_the_ground_truth(read):
    right, wrong = {"result": [FARO]}, {"result": []}
    tasks = [task(right, right), task(wrong, right | {"ground_truth": True})]
    assert read(json.dumps(tasks)) == (SENTENCE, SENTENCE)
    with pytest.raises(UserError, match="annotations of task 7 disagree"):
        read(json.dumps([task(wrong, right)]))


def test_a_region_of_another_kind_is_not_dropped(read):
    region = {"id": "b", "value": {"start": 0, "end": 2, "taxonomy": [["place", "city"]]}}
    with pytest.raises(UserError, match="is not a span"):
        read(json.dumps([task({"result": [FARO, region]})]))


def two_texts(results, other, right):
    return {"annotations": [{"result": results}], "data": {other: "aa bbbb", right: "to Faro"}}


@pytest.mark.parametrize(("other", "right"), [("sentence", "text"), ("text", "body")])
def test_of_two_texts_that_the_spans_fit_one_must_be_chosen(other, right, read):
    export = json.dumps([two_texts([FARO | {"to_name": right}], other, right)])
    with pytest.raises(UserError, match=f"'{other}' or '{right}' may be .*--columns text="):
        read(export)
    assert read(export, columns=f"text={right}") == (SENTENCE,)


@pytest.mark.parametrize(("other", "right"), [("sentence", "text"), ("text", "sentence")])
def test_one_quoted_span_shows_the_text_of_every_task(other, right, read):
    quoted = {"to_name": "text", "value": FARO["value"] | {"text": "Faro"}}
    tasks = [two_texts(results, other, right) for results in ([], [FARO], [quoted])]
    assert [sentence.words for sentence in read(json.dumps(tasks))] == [SENTENCE.words] * 3
