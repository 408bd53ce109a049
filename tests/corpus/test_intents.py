import json
import re

import pytest

from theano_cwrnn.corpus import Sentence
from theano_cwrnn.errors import UserError

TEXTS = {'I want Faro, "now"': "go", "#1 O": "rank"}
SENTENCES = (
    Sentence(("I", "want", "Faro", ",", '"', "now", '"'), ("O",) * 7, intent="go"),
    Sentence(("#", "1", "O"), ("O",) * 3, intent="rank"),
)
RECORDS = [{"text": text, "intent": intent} for text, intent in TEXTS.items()]
ROWS = '"I want Faro, ""now""",go\n#1 O,rank\n'
TABBED = "".join(f"{text}\t{intent}\n" for text, intent in TEXTS.items())
SAME_CORPUS = {
    "CSV": "text,intent\n" + ROWS,
    "semicolons": "Utterance;Intent\r\n" + ROWS.replace(",go", ";go").replace(",rank", ";rank"),
    "bare tabs": "sentence\tintent\n" + TABBED,
    "Excel's tabs": "query\tintent\n" + ROWS.replace(",go", "\tgo").replace(",rank", "\trank"),
    "another name and order": "intent,question\n" + re.sub(r"(.*),(\w+)", r"\2,\1", ROWS),
    "a title and empty rows": "My queries,\n,\ntext,intent\n" + ROWS.replace("\n", "\n,\n"),
    "numbered": "sentence,text,intent\n1," + ROWS.replace("go\n", "go\n2,"),
    "empty entities": "text,intent,entities\n" + ROWS.replace("go", "go,[]"),
    "a text of two lines": "text,intent\n" + ROWS.replace("want ", "want\n"),
    "JSON Lines": "\n".join(map(json.dumps, RECORDS)),
    "other fields": json.dumps([r | {"label": 3, "meta": {"by": ["me"]}} for r in RECORDS]),
    "tokens": json.dumps([{"tokens": s.words, "intent": s.intent} for s in SENTENCES]),
    "Rasa JSON": json.dumps({"rasa_nlu_data": {"common_examples": RECORDS}}),
    "Rasa YAML": "nlu:\n"
    + "".join(f"- intent: {i}\n  examples: |\n    - {text}\n" for text, i in TEXTS.items()),
}


@pytest.mark.parametrize("form", SAME_CORPUS)
def test_a_corpus_with_only_intents_is_read_and_has_no_problems(form, read, problems):
    assert read(SAME_CORPUS[form]) == SENTENCES
    unused = "did not use 1 field: 'meta'." if form == "other fields" else ""
    assert re.sub(r"^\S+: ", "", problems(SAME_CORPUS[form])) == unused


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("text,label\n" + ROWS, "intent=label"),
        ("text,label\n" + ROWS, "text=1,intent=2"),
        (ROWS, "text=1,intent=2"),
        (SAME_CORPUS["JSON Lines"].replace("intent", "label"), "text=text,intent=label"),
    ],
)
def test_intents_under_another_name_are_read_as_the_refusal_advises(content, columns, read):
    with pytest.raises(UserError):
        read(content)
    assert read(content, columns=columns) == SENTENCES


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "to Faro", "intent": "go", "marks": [[3, 7, "city"]]}',
        '{"text": "to Faro", "intent": "go", "gold": ["O", "B-city"]}',
        '{"text": "to Faro", "intent": "go", "annotated": "to [city : Faro]"}',
        '{"text": "to [Faro](city)", "intent": "go"}',
        "text,intent\nto [Faro](city),go\n",
        "text,intent,entities\nto Faro,go,city: Faro\n",
        'text,intent,marks\nto Faro,go,"[(3, 7, 1)]"\n',
    ],
)
def test_slots_in_a_shape_that_we_do_not_read_are_not_lost(content, read):
    with pytest.raises(UserError, match=r"seems to mark slots.*--columns text=FIELD,intent=FIELD"):
        read(content)
    assert read(content, columns="text=text,intent=intent")[0].intent == "go"


def test_labels_under_another_name_are_still_found_beside_an_intent(read):
    assert read("text,intent,gold\nto Faro,go,O B-city\n")[0].labels == ("O", "B-city")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,intent\nhi,greet\nyes, please,agree\n", "line 3: this row has 3 cells"),
        ('text,intent\n"a\nb",greet\nbye,\n', "line 4: the intent is empty"),
        ('intent,text\ngo,"to Faro\ngreet,hi\n', "line 2: a quoted cell"),
        ("sentence,word,tag,intent\n1,to,O,go\n1,Faro,O,stay\n", "line 3: .*'go' and 'stay'"),
        ("# intent = go\n# intent = stay\nto O\n", "line 2: .*'go' and 'stay'"),
        ("word label intent\n# intent = go\nto O stay\n", "line 3: .*'go' and 'stay'"),
        ("word,tag,split\nto,O,train\nFaro,O,test\n", "line 3: .*splits 'train' and 'test'"),
        (
            '{"tokens": ["a"], "intent": "go"}\n{"tokens": ["b"], "labels": ["B-x"]}',
            "line 1: this record has no labels",
        ),
    ],
)
def test_a_bad_intent_gets_its_line_and_cause(content, message, read):
    with pytest.raises(UserError, match=rf"mine\.txt, {message}"):
        read(content)


def test_a_sentences_intent_may_be_on_any_of_its_rows(read):
    rows = "1,to,O,\n1,Faro,O,voilà\n1,now,O,\n1,yes,O, voila\u0300\n"
    assert read("sentence,word,tag,intent\n" + rows)[0].intent == "voilà"


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("text,intent\nFaro,GO\nPorto,go\n", "Intents that differ only in case: GO, go."),
        ("text,intent\nFaro,go\nFaro,stay\n", "with another intent: 1 sentence, at .*line 3"),
        ("text,intent,split\na,go,train\nb,stay,test\n", "Intents in test that train lacks.*stay"),
        ("# intent = go\na B-x\n\nb O\n", "No intent, .*line 4"),
    ],
)
def test_intents_have_the_problems_that_slots_have(content, problem, problems):
    assert re.search(problem, problems(content))


@pytest.mark.parametrize("separator", "\t,")
def test_the_word_intent_with_its_label_is_no_header(separator, read):
    (sentence,) = read("my O\nintent O\nFaro B-city\n".replace(" ", separator))
    assert sentence.words == ("my", "intent", "Faro")
