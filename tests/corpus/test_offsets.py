"""Spans counted in characters, as Python does, or in UTF-16 units, as browsers do."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theano_cwrnn.errors import UserError

LENGTH = {"characters": len, "utf-16": lambda text: len(text.encode("utf-16-le")) // 2}
ENGLISH, CHINESE = ("🙂 to ", "Faro", ", please"), ("🙂 我想去", "北京", "看看")


def record(unit, before, words, after, *note):
    start, end = LENGTH[unit](before), LENGTH[unit](before + words)
    span = {"start": start, "end": end, "label": "city"} | dict.fromkeys(note, words)
    return json.dumps({"text": before + words + after, "spans": [span]}) + "\n"


def cities(sentences):
    pairs = (zip(s.words, s.labels, strict=True) for s in sentences)
    return ["".join(word for word, label in pair if label != "O") for pair in pairs]


@pytest.mark.parametrize("unit", LENGTH)
class TestEitherUnit:
    @pytest.mark.parametrize("cut_words", ["refuse", "widen", "split"])
    def test_word_edges_prove_it_for_the_whole_file(self, unit, cut_words, read):
        text = record(unit, *CHINESE) + record(unit, *ENGLISH) + record(unit, *CHINESE)
        assert cities(read(text, cut_words=cut_words)) == ["北京", "Faro", "北京"]

    @pytest.mark.parametrize("note", ["text", "value"])
    def test_a_spans_own_words_prove_it(self, unit, note, read):
        assert cities(read(record(unit, *CHINESE, note))) == ["北京"]

    def test_what_nothing_proves_is_refused_until_the_option_says(self, unit, read):
        text = record(unit, "去", "上海", "🙂") + record(unit, *CHINESE)
        with pytest.raises(UserError, match=r"line 2: .*'北京'.*--offsets utf-16"):
            read(text)
        assert cities(read(text, offsets=unit)) == ["上海", "北京"]

    def test_a_dialogue_is_counted_as_a_record_is(self, unit, read):
        marked = json.loads(record(unit, *ENGLISH))
        frames = [{"slots": marked["spans"]}]
        turns = [{"speaker": "USER", "utterance": marked["text"], "frames": frames}]
        assert cities(read(json.dumps([{"dialogue_id": "1", "turns": turns}]))) == ["Faro"]

    @settings(derandomize=True, deadline=None, max_examples=150)
    @given(parts=st.tuples(*[st.lists(st.sampled_from(["🙂", "𠮷", "京", " to ", "a "]))] * 3))
    def test_a_span_is_read_rightly_or_refused(self, unit, read, parts):
        before, words, after = map("".join, parts)
        text = record(unit, before, words + "北", after)
        expected = [words.replace(" ", "") + "北"]
        assert cities(read(text, offsets=unit)) == expected
        try:
            assert cities(read(text)) == expected
        except UserError as error:
            assert "no span in the file shows which" in str(error)


def test_a_file_that_mixes_the_units_is_refused(read):
    with pytest.raises(UserError, match=r"characters at line 1, but UTF-16 units at line 2"):
        read("".join(record(unit, *ENGLISH) for unit in LENGTH))
