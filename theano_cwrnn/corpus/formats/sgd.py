"""Read Schema-Guided Dialogue: the user's turns, each with the system's words before it."""

from typing import Any

from theano_cwrnn.corpus.formats.collector import Collector
from theano_cwrnn.corpus.formats.json_values import json_values
from theano_cwrnn.corpus.formats.spans import as_span, label_text
from theano_cwrnn.corpus.tokens import tokenise


def read_sgd(text: str, found: Collector) -> None:
    """Each sentence remembers the line on which its dialogue starts."""
    for dialogue in json_values(text, found):
        try:
            add_dialogue(dialogue, found)
        except (AttributeError, KeyError, TypeError):
            raise found.problem(
                'this is not a Schema-Guided dialogue. Give it a "dialogue_id" and "turns", each '
                'with a "speaker", an "utterance" and "frames" that list "slots".'
            ) from None


def add_dialogue(dialogue: dict[str, Any], found: Collector) -> None:
    """Turns get no intent: the files give the dialogue's goal so far, not the utterance's."""
    prompt: tuple[str, ...] = ()
    for turn in dialogue["turns"]:
        text = turn["utterance"]
        if turn["speaker"].upper() != "USER":
            prompt += tokenise(text).words
            continue
        # MultiWOZ also lists values copied from earlier turns, which have no span here.
        marks = [mark for frame in turn["frames"] for mark in frame["slots"]]
        spans = [as_span(mark, text, found) for mark in marks if "copy_from" not in mark]
        words, labels = label_text(text, spans, found)
        found.add(words, labels, dialogue=str(dialogue["dialogue_id"]), prompt=prompt)
        prompt = ()
