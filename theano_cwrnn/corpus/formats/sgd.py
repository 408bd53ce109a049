"""Read Schema-Guided Dialogue: the user's turns, each with the system's words before it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from theano_cwrnn.corpus.reading.bad_records import BadRecordError
from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.reading.data_file import DataFile
from theano_cwrnn.corpus.reading.json_values import json_values
from theano_cwrnn.corpus.reading.spans.labelling import add_spans
from theano_cwrnn.corpus.reading.spans.marks import MarkedText, MarkReader
from theano_cwrnn.corpus.tokens import tokenise


def is_sgd(file: DataFile) -> bool:
    return file.opens_as_json and bool(re.search(r'"turns"\s*:\s*\[', file.head))


def read_sgd(text: str, found: Collector) -> None:
    """Each sentence remembers the line on which its dialogue starts."""
    reader = MarkReader(found, lambda again: _marked_texts(json_values(text, again)))
    for dialogue in json_values(text, found):
        try:
            add_dialogue(dialogue, found, reader)
        except (AttributeError, KeyError, TypeError):
            raise found.problem(
                'this is not a Schema-Guided dialogue. Give it a "dialogue_id" and "turns", each '
                'with a "speaker", an "utterance" and "frames" that list "slots".'
            ) from None


def add_dialogue(
    dialogue: dict[str, Any], found: Collector, reader: MarkReader | None = None
) -> None:
    """Turns get no intent: the files give the dialogue's goal so far, not the utterance's."""
    reader = reader or MarkReader(found, lambda _: _marked_texts([dialogue]))
    prompt: tuple[str, ...] = ()
    for turn in dialogue["turns"]:
        text = turn["utterance"]
        if not _is_users(turn):
            prompt += tokenise(text).words
            continue
        try:
            spans, _ = reader.read(text, _marks(turn))
            add_spans(text, spans, found, dialogue=str(dialogue["dialogue_id"]), prompt=prompt)
        except BadRecordError as error:
            found.reject(error)
        prompt = ()


def _is_users(turn: Any) -> bool:
    return bool(turn["speaker"].upper() == "USER")


def _marks(turn: Any) -> list[Any]:
    """MultiWOZ also lists values copied from earlier turns, which have no span here."""
    return [mark for frame in turn["frames"] for mark in frame["slots"] if "copy_from" not in mark]


def _marked_texts(dialogues: Iterable[Any]) -> Iterator[MarkedText]:
    turns = (turn for dialogue in dialogues for turn in dialogue["turns"])
    return ((turn["utterance"], _marks(turn)) for turn in turns if _is_users(turn))
