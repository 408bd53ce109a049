"""Lists of values and synonyms: reading them, keeping them, and finding them in sentences."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theano_cwrnn.corpus import Sentence, load_corpus
from theano_cwrnn.corpus.loading import load_contents
from theano_cwrnn.corpus.values.files import read_values, with_values
from theano_cwrnn.corpus.values.gazetteer import Gazetteer, listing_key
from theano_cwrnn.corpus.values.known import KnownValues
from theano_cwrnn.corpus.values.matching import lists_for_slots
from theano_cwrnn.corpus.writing.output import file_content
from theano_cwrnn.errors import UserError

EXAMPLES = """\
nlu:
- intent: go
  examples: |
    - to [NYC]{"entity": "city", "value": "New York"}
    - to [Lisboa](city:Lisbon) in [first](fare:F) class
"""
BLOCKS = """\
- lookup: city
  examples: |
    - Faro
    - St. Louis
- synonym: Los Angeles
  examples: |
    - LA
"""
UNUSED = "- regex: zip\n  examples: |\n    - \\d{5}\nresponses:\n  utter_hi: []\n"
ENTRIES = [{"value": "Faro", "synonyms": ["Faro"]}, {"value": "Los Angeles", "synonyms": ["LA"]}]


@pytest.fixture
def write(tmp_path):
    def run(name, content):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return run


def assert_as_in_the_examples(known):
    assert known.lists == {"city": ["Faro", "St. Louis"]}
    texts = ["nyc", "LISBOA", "L A", "new york", "first", "Faro"]
    values = ["New York", "Lisbon", "Los Angeles", "New York", "first", "Faro"]
    assert [known.canonical("city", text) for text in texts] == values
    assert known.canonical("fare", "first") == "F"


def test_rasas_lookups_and_synonyms_are_read_and_the_rest_is_named(write):
    corpus = load_corpus(write("nlu.yml", EXAMPLES + BLOCKS + UNUSED))
    assert_as_in_the_examples(corpus.vocabulary.values)
    assert [remark.rpartition(": did not use 1 ")[2] for remark in corpus.remarks] == [
        "section: 'responses'.",
        "block: 'regex: zip'.",
    ]


@pytest.mark.parametrize("names", [["nlu.yml"], ["train.yml", "test.yml"]])
def test_they_may_have_a_file_of_their_own(write, tmp_path, names):
    files = [*(write(name, EXAMPLES) for name in names), write("lookups.yml", f"nlu:\n{BLOCKS}")]
    for data in (tmp_path, files):
        assert_as_in_the_examples((contents := load_contents(data)).values)
        assert len(contents.splits) == len(names)
    with pytest.raises(UserError, match="but no sentences"):
        load_contents(files[-1])


@pytest.mark.parametrize("suffixes", [[".yml"], [".jsonl"], [".json", ".yaml"]])
def test_they_survive_converting(write, suffixes):
    contents = load_contents(write("nlu.yml", EXAMPLES + BLOCKS))
    for suffix in suffixes:
        content, remarks = file_content(contents, Path(f"out{suffix}"))
        contents = load_contents(write(f"out{suffix}", content.decode()))
        assert not remarks + contents.remarks
    assert_as_in_the_examples(contents.values)
    assert "cannot hold lists" in file_content(contents, Path("out.conll"))[1][0]


def test_those_of_a_held_out_file_are_not_trained_on(write, tmp_path):
    train, test = write("train.yml", EXAMPLES), write("test.yml", EXAMPLES + BLOCKS)
    for corpus in (
        load_corpus(tmp_path),
        load_corpus([train, test]),
        load_corpus(train, valid=test),
    ):
        assert not corpus.vocabulary.values.lists
        assert any("not training data" in remark for remark in corpus.remarks)


@pytest.mark.parametrize("block", ["- lookup: a\n", "- lookup: a\n  examples: a.txt\n"])
def test_a_lookup_with_no_values_is_named_and_stops_nothing(write, tmp_path, block):
    assert "'lookup: a'" in load_contents(write("nlu.yml", EXAMPLES + block)).remarks[0]
    write("lookups.yml", f"nlu:\n{block}")
    assert "lookups.yml" in load_contents(tmp_path).remarks[0]


def test_rasas_json_has_them_beside_its_examples(write):
    mark = {"start": 3, "end": 6, "entity": "city", "value": "New York"}
    data = {
        "common_examples": [{"text": "to NYC", "intent": "go", "entities": [mark]}],
        "lookup_tables": [{"name": "city", "elements": ["Faro"]}],
        "entity_synonyms": ENTRIES,
        "regex_features": [{"name": "zip"}],
    }
    contents = load_contents(write("nlu.json", {"rasa_nlu_data": data}))
    synonyms = {"": {"LA": "Los Angeles"}, "city": {"NYC": "New York"}}
    assert contents.values == KnownValues({"city": ["Faro"]}, synonyms)
    assert "'regex_features'" in contents.remarks[0]


def test_an_entity_of_snips_or_dialogflow_is_a_list_for_the_slots_that_take_it(write, tmp_path):
    part = {"text": "Rome", "entity": "place", "slot_name": "to"}
    intents = {"go": {"utterances": [{"data": [part]}]}}
    snips = write("snips.json", {"intents": intents, "entities": {"place": {"data": ENTRIES}}})
    phrase = {"data": [{"text": "Rome", "meta": "@place", "alias": "to"}], "isTemplate": False}
    write("agent/agent.json", {})
    write("agent/intents/go_usersays_en.json", [phrase])
    write("agent/entities/place_entries_en.json", ENTRIES)
    expected = KnownValues({"to": ["Faro", "Los Angeles"]}, {"": {"LA": "Los Angeles"}})
    assert load_contents(snips).values == load_contents(tmp_path / "agent").values == expected


def test_a_text_with_two_values_keeps_neither(write):
    contents = load_contents(write("nlu.yml", EXAMPLES + "    - [first](fare:1st)\n"))
    assert contents.values.canonical("fare", "first") == "first"
    assert "more than one value, such as 'first'" in contents.remarks[0]
    for name in ("out.jsonl", "out.yml"):
        contents = load_contents(write(name, file_content(contents, Path(name))[0].decode()))
    assert [s.span_values for s in contents.sentences] == [("New York",), ("Lisbon", "F"), ("1st",)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("v.csv", 'city,Faro\ncity,Rome\ncity,"Paris, TX"\n'),
        ("v.csv", "\ufeffMy list;\r\nValue;Slot\r\nFaro;city\r\n;\r\nRome;city\r\nParis, TX;city"),
        ("v.txt", "city\tFaro\ncity\tRome\ncity\tParis, TX\ncity\tFaro\n"),
        ("city.txt", "# towns\nFaro\n\n Rome \nParis, TX\n"),
        ("cities.csv", 'City\nFaro\nRome\n"Paris, TX"\n'),
        ("city.csv", 'value,synonyms\nFaro,\nRome\n"Paris, TX",\n'),
        ("city.txt", "- Faro\n- Rome\n- Paris, TX\n"),
        ("city.json", ["Faro", "Rome", "Paris, TX"]),
        ("v.json", {"city": ["Faro", "Rome", "Paris, TX"]}),
        ("v.csv", 'city,food\nFaro,\nRome,\n"Paris, TX",\n'),
        ("v.jsonl", {"lookup": "city", "values": ["Faro", "Rome", "Paris, TX"]}),
    ],
)
def test_a_file_of_values_as_people_save_it(write, name, content):
    contents = read_values(write(name, content), ["city", "food"])
    ((name, values),) = contents.values.lists.items()
    assert (name.lower(), values, contents.remarks) == ("city", ["Faro", "Rome", "Paris, TX"], ())


def test_a_plain_list_may_have_a_comma_on_every_line_and_two_slots_may_share_a_synonym(write):
    known = read_values(write("city.txt", "Paris, TX\nRome, GA\n"), ["city"]).values
    assert known.lists == {"city": ["Paris, TX", "Rome, GA"]}
    table = write("v.csv", "slot,value,synonyms\nsize,large,L\nunit,litre,L\n")
    known = read_values(table, ["size", "unit"]).values
    assert [known.canonical(slot, "l") for slot in ("size", "unit")] == ["large", "litre"]


def test_a_table_may_have_synonyms_and_its_other_columns_are_named(write):
    contents = read_values(
        write("v.csv", "slot,value,Synonyms,size\ncity,New York,NYC|Gotham,8\n"), []
    )
    assert contents.values.synonyms == {"": {"NYC": "New York", "Gotham": "New York"}}
    assert "'size'" in contents.remarks[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "no lists"), ("Faro,Portugal\n", "such as 'Faro'"), ("city,a\ncity,b,c\n", "line 2")],
)
def test_a_file_that_would_go_unused_is_refused(write, content, message):
    with pytest.raises(UserError, match=message):
        with_values(load_corpus("demo"), [write("v.csv", content)])


def test_a_list_is_for_the_slots_with_its_name_or_its_values():
    slots = {
        "a": "city.to",
        "b": "hub",
        "c": "hub",
        "d": "hub",
        "e": "day",
        "f": "size",
        "x": "to_city",
        "z": "old_city",
    }
    train = [Sentence((word,), (f"B-{slot}",)) for word, slot in slots.items()]
    lists = {"Cities": ["x"], "airports": ["B", "c", "e"], "other": ["y"]}
    found = lists_for_slots(KnownValues(lists, {"": {"big": "f", "ex": "x"}}), train)
    assert [(each.values, each.slots) for each in found] == [
        (["x", "ex"], ["city.to", "to_city"]),
        (["B", "c", "e"], ["hub"]),
        (["y"], []),
        (["f", "big"], ["size"]),
    ]


WORDS = st.lists(st.sampled_from("abc"), min_size=1, max_size=4)


@settings(derandomize=True)
@given(st.lists(WORDS, min_size=1), WORDS, WORDS)
def test_the_gazetteer_takes_the_longest_value_from_the_left(values, start, end):
    words, expected = start + end, []
    while rest := words[len(expected) :]:
        size = max((len(value) for value in values if rest[: len(value)] == value), default=0)
        expected += {0: [-1], 1: [0]}.get(size) or [1, *[2] * (size - 2), 3]
    assert Gazetteer.of([map(" ".join, values)]).features(words) == expected


def test_a_value_is_found_however_it_is_split_and_each_set_of_lists_has_its_own_features():
    gazetteer = Gazetteer.of([map(listing_key, ["St. Louis", "Nice", "Tome", "दिल्ली"]), ["nice"]])
    assert gazetteer.features(["to", "me", "दलील", "दिल्ली"]) == [-1, -1, -1, 4]
    assert gazetteer.features(["(", "ST", ".", "louis", ")", "nice"]) == [-1, 5, 6, 7, -1, 0]
