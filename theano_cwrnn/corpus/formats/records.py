"""Read JSON records: tokens with labels, or text with character spans."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from theano_cwrnn.corpus.formats.collector import Collector, paired_words
from theano_cwrnn.corpus.formats.json_values import json_values
from theano_cwrnn.corpus.formats.spans import as_span, label_text
from theano_cwrnn.corpus.roles import ROLES, named
from theano_cwrnn.corpus.text import counted, excerpt
from theano_cwrnn.corpus.tokens import tokenise

WRAPPERS = ("rasa_nlu_data", "common_examples", "data", "examples", "sentences", "annotations")
SHAPE = (
    'Give "tokens" and "labels", or "text" and "spans". Name other fields with --columns, as in '
    "word=pieces,label=marks or text=body,spans=marks."
)


def read_records(text: str, found: Collector) -> None:
    """A text with no field for spans has none, provided that some other text has the field."""
    fields_of = cache(partial(_fields, found))
    unmarked_from, marked, declined = None, False, 0
    for value in json_values(text, found):
        for record in _unwrapped(value, found):
            if record.get("answer") in ("reject", "ignore"):  # as Prodigy marks them
                declined += 1
                continue
            keys = fields_of(tuple(record)).items()
            fields = {role: record[key] for role, key in keys if record[key] is not None}
            _add(fields, found)
            marked = marked or "label" in fields or "spans" in fields
            unmarked_from = unmarked_from or found.line
    if declined:
        records = counted(declined, "record")
        found.remarks.append(f'{found.path}: passed over {records} marked "reject" or "ignore".')
    if unmarked_from and not marked:
        found.line = unmarked_from
        raise found.problem(f"no record has labels or spans. {SHAPE}")


def _unwrapped(value: Any, found: Collector) -> Iterator[dict[str, Any]]:
    records = [value]
    while isinstance(value, dict) and not value.keys().isdisjoint(WRAPPERS):
        if (
            named("word", list(value))
            or named("text", list(value))
            or found.reading.chosen.get("text") in value
        ):
            break
        value = value[next(key for key in WRAPPERS if key in value)]
        records = value if isinstance(value, list) else [value]
    for record in records:
        match record:
            case dict():
                yield record
            case [str(text), dict(marks)]:  # as spaCy's examples are written
                yield {"text": text, **marks}
            case _:
                raise found.problem(f"{excerpt(record)} is not a record. {SHAPE}")


def _fields(found: Collector, keys: tuple[str, ...]) -> dict[str, str]:
    chosen = found.reading.chosen
    fields = {role: key for role, key in chosen.items() if key in keys}
    for role in ROLES.keys() - chosen.keys():
        if fitting := [keys[i] for i in named(role, keys) if keys[i] not in chosen.values()]:
            fields[role] = fitting[0]
        # Beside "tags", a field called "label" is most often the whole sentence's.
        rivals = [key for key in fitting if key.lower() != "label"]
        if role == "label" and rivals:
            fields[role] = rivals[0]
            if len(rivals) > 1:
                raise found.problem(
                    f"both {excerpt(rivals[0])} and {excerpt(rivals[1])} may hold the labels. "
                    "Choose one with --columns label=FIELD."
                )
    return fields


def _add(fields: dict[str, Any], found: Collector) -> None:
    words, text, labels = fields.get("word"), fields.get("text"), fields.get("label")
    if isinstance(text, list) and words is None:
        words, text = text, None
    if isinstance(text, str) and "spans" in fields and (words is None or not labels):
        labels = None
    # The same names serve for a label to each word and for a list of spans.
    if isinstance(labels, list):
        one_each = not isinstance(labels[0], (list, dict)) if labels else words is not None
    else:
        one_each = isinstance(labels, str)
    if one_each and (words is not None or text is not None):
        labels = labels.split() if isinstance(labels, str) else _strings(labels, "labels", found)
        typed = text if words is None else words
        words = (
            paired_words(typed, len(labels))
            if isinstance(typed, str)
            else _strings(typed, "tokens", found)
        )
    elif isinstance(text, str):
        marks = fields.get("spans", labels or [])
        if not isinstance(marks, list):
            raise found.problem(f"the spans are {excerpt(marks)}. Give a list of them.")
        words, labels = label_text(text, [as_span(mark, text, found) for mark in marks], found)
    else:
        raise found.problem(f"this record has no words with labels. {SHAPE}")
    extras: dict[str, Any] = {}
    for role in fields.keys() & {"intent", "dialogue", "turn", "split"}:
        value = fields[role]
        extras[role] = value if type(value) is str else _strings([value], role, found)[0]
    if isinstance(classes := fields.get("class"), list):
        extras["classes"] = _strings(classes, "classes", found)
    if prompt := "dialogue" in fields and fields.get("prompt"):
        typed = tokenise(prompt).words if isinstance(prompt, str) else prompt
        extras["prompt"] = _strings(typed, "prompt", found)
    found.add(words, labels, **extras)


def _strings(values: Any, kind: str, found: Collector) -> list[str]:
    if not isinstance(values, (list, tuple)):
        raise found.problem(f"the {kind} should be a list, not {excerpt(values)}.")
    if (types := set(map(type, values))) <= {str}:
        return list(values)
    if not types <= {str, int, float, type(None)}:
        raise found.problem(f"the {kind} should be text, not {excerpt(values)}. {SHAPE}")
    return ["" if value is None else str(value) for value in values]
