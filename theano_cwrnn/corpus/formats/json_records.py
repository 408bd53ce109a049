"""Read JSON records, a line each or in a list, such as those of doccano and MASSIVE."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Any

from theano_cwrnn.corpus.formats.label_studio import (
    is_task,
    one_row_a_task,
    task_record,
    text_evidence,
)
from theano_cwrnn.corpus.reading.bad_records import BadRecordError
from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.reading.data_file import DataFile
from theano_cwrnn.corpus.reading.fields import Record
from theano_cwrnn.corpus.reading.json_values import json_values
from theano_cwrnn.corpus.reading.records import SHAPE, collect_records
from theano_cwrnn.corpus.reading.roles import named
from theano_cwrnn.corpus.text_files import excerpt

WRAPPERS = ("rasa_nlu_data", "common_examples", "data", "examples", "sentences", "annotations")
_NOT_PLAIN = frozenset([*WRAPPERS, "lookup", "synonyms"])


def is_json_lines(file: DataFile) -> bool:
    if file.opens_as_json:
        return file.lines[0].rstrip().endswith("}")
    return file.is_named(".jsonl")


def is_json(file: DataFile) -> bool:
    return file.opens_as_json or file.is_named(".json")


def read_json(text: str, found: Collector) -> None:
    collect_records(partial(_records, text), found)


def _records(text: str, found: Collector) -> Iterator[Record]:
    evidence = cache(lambda: text_evidence(filter(is_task, _objects(text, found.blank()))))
    for record in one_row_a_task(_objects(text, found), found):
        if "data" not in record:
            yield record
        elif is_task(record):
            try:
                if record := task_record(record, evidence, found):
                    yield record
            except BadRecordError as error:
                found.reject(error)
        elif isinstance(record["data"], str) and not _has_text(record, found):
            yield record | {"text": record["data"]}  # as some releases of doccano call it
        else:
            yield record


def _objects(text: str, found: Collector) -> Iterator[Record]:
    for value in json_values(text, found):
        if type(value) is dict and value.keys().isdisjoint(_NOT_PLAIN):
            yield value
            continue
        for record in _unwrapped(value, found):
            match record:
                case {"lookup": name, "values": list(values)}:
                    found.values.add_list(name, values)
                case {"value": canonical, "synonyms": list(texts)} if not _has_text(record, found):
                    found.values.add_synonyms(canonical, texts)
                case dict():
                    yield record
                case [str(raw), dict(marks)]:  # as spaCy's examples are written
                    yield {"text": raw, **marks}
                case None:
                    found.pass_over("record", "given as null")
                case _:
                    found.reject(found.bad(f"{excerpt(record)} is not a record. {SHAPE}"))


def _unwrapped(value: Any, found: Collector) -> Iterable[Any]:
    """The records in an object such as ``{"examples": [...]}``, or else the value itself."""
    inner = value
    while isinstance(inner, dict) and not (is_task(inner) or _has_text(inner, found)):
        key = next((key for key in WRAPPERS if key in inner), None)
        if key is None or isinstance(inner[key], str):
            break
        _read_beside({name: each for name, each in inner.items() if name != key and each}, found)
        inner = inner[key]
    if inner is value or not isinstance(inner, list):
        return [inner]
    return found.numbered(inner) if len(inner) > 1 else inner


def _read_beside(parts: Record, found: Collector) -> None:
    """Beside its examples, Rasa's JSON has lookups and synonyms."""
    for name, part in parts.items():
        for entry in part if isinstance(part, list) else [part]:
            match name, entry:
                case "lookup_tables", {"name": title, "elements": list(values)}:
                    found.values.add_list(title, values)
                case "entity_synonyms", {"value": value, "synonyms": list(texts)}:
                    found.values.add_synonyms(value, texts)
                case _:
                    found.leave_unused("section", [name])


def _has_text(record: Record, found: Collector) -> bool:
    keys, chosen = list(record), found.reading.chosen
    return any(named(role, keys) or chosen.get(role) in keys for role in ("word", "text", "marked"))
