"""Slots that are marked in the text: Rasa's ``[Faro](city)``, or MASSIVE's ``[city : Faro]``."""

import json
import re
from typing import Any

from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.reading.spans.labelling import add_pieces, add_spans, with_role
from theano_cwrnn.corpus.text_files import excerpt

RASA_MARK = re.compile(r"\[([^\[\]]*)\](\([^()]*\)|\{[^{}]*\}|\[\s*\{[^\[\]]*\])")
MARK_KEYS = ("entity", "role", "value")
MASSIVE_MARK = re.compile(r"\[([^\[\]:]*):([^\[\]]*)\]")


def add_marked(example: str, found: Collector, **fields: Any) -> None:
    """In either notation."""
    add = add_rasa_example if _has_rasa_marks(example) else _add_massive_example
    add(example, found, **fields)


def add_rasa_example(example: str, found: Collector, **fields: Any) -> None:
    parts = RASA_MARK.split(example)  # plain text, marked text, its note, plain text, and so on
    text, spans, values = parts[0], [], []
    for place in range(1, len(parts), 3):
        start, note = len(text), parts[place + 1]
        text += parts[place]
        for slot, value in _slots_and_values(note, found):
            spans.append((start, len(text), slot))
            values.append(value)
        text += parts[place + 2]
    if _has_rasa_marks(text):
        raise found.bad(f"a mark in {excerpt(example)} is broken. Write [text](entity).")
    add_spans(text, spans, found, "split", span_values=values, **fields)


def _has_rasa_marks(text: str) -> bool:
    return "](" in text or "]{" in text


def _slots_and_values(note: str, found: Collector) -> list[tuple[str, object]]:
    if note[0] == "(":
        slot, _, value = note[1:-1].partition(":")
        return [(slot.strip(), value or None)]
    try:
        marks = json.loads(note if note.startswith("[") else f"[{note}]")
        found.leave_unused("key", (key for mark in marks for key in mark if key not in MARK_KEYS))
        return [(with_role(m["entity"].strip(), m.get("role")), m.get("value")) for m in marks]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise found.bad(f'{excerpt(note)} should be like {{"entity": "city"}}.') from None


def _add_massive_example(example: str, found: Collector, **fields: Any) -> None:
    parts = MASSIVE_MARK.split(example)  # plain text, a slot, its text, plain text, and so on
    if any("[" in plain or "]" in plain for plain in parts[::3]):
        raise found.bad(f"a mark in {excerpt(example)} is broken. Write [slot : text].")
    pieces: list[tuple[str, str | None]] = [(parts[0], None)]
    for slot, marked, plain in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        pieces += [(marked.strip(), slot.strip()), (plain, None)]
    add_pieces(pieces, found, **fields)
