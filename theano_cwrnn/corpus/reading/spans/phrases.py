"""Phrases that come as lists of parts, some of which name a slot, as Snips and Dialogflow have."""

import re
from collections.abc import Callable
from itertools import product
from typing import Any

from theano_cwrnn.corpus.reading.bad_records import BadRecordError
from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.reading.spans.labelling import add_pieces
from theano_cwrnn.corpus.text_files import excerpt

ENTITY_KEYS = ("entity", "meta", "entityType")  # each names the list that a slot draws on
SLOT_KEY = re.compile("slot|entity|param|alias|label|tag|type", re.IGNORECASE)


def add_phrase(
    parts: Any, slot_of: Callable[[dict[str, Any]], Any], found: Collector, **fields: str
) -> None:
    """Or reject it, and go on. `slot_of` gives None for a part that says nothing of a slot."""
    try:
        if not (isinstance(parts, list) and all(_is_part(part, slot_of) for part in parts)):
            raise found.bad(f'{excerpt(parts)} is not a list of parts, each with its "text".')
        for part in parts:
            if slot_of(part) is None and (unread := _slot_key(part)):
                raise found.bad(
                    f"{excerpt(part['text'])} has the field {excerpt(unread)}, which is not read. "
                    'Call it "slot_name" in Snips and "alias" in Dialogflow, or remove it.'
                )
        pieces = ((part["text"], (slot_of(part) or "").strip() or None) for part in parts)
        add_pieces(pieces, found, **fields)
        for part, key in product(parts, ENTITY_KEYS):
            if slot_of(part) and isinstance(part.get(key), str):
                found.values.takes(slot_of(part).strip(), part[key].removeprefix("@"))
    except BadRecordError as error:
        found.reject(error)


def _slot_key(part: dict[str, Any]) -> str | None:
    return next((key for key, value in part.items() if value and SLOT_KEY.search(key)), None)


def _is_part(part: Any, slot_of: Callable[[dict[str, Any]], Any]) -> bool:
    has_text = isinstance(part, dict) and isinstance(part.get("text"), str)
    return has_text and isinstance(slot_of(part), str | None)
