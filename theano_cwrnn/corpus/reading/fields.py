"""Which of a record's fields has which role."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.reading.roles import ROLES, TOOLS_NAMES, is_namesake, named
from theano_cwrnn.corpus.reading.spans.marks import is_declined
from theano_cwrnn.corpus.text_files import excerpt
from theano_cwrnn.errors import UserError

Record = dict[str, Any]
SLOT_ROLES = {"label", "spans", "marked"}
BOOKKEEPING = ("", "id", "answer")  # not worth a remark


class Keys(NamedTuple):
    """What is known from a record's keys alone."""

    of_role: dict[str, str]
    doubtful: list[str]  # roles that a key has only if its value fits
    sources: list[str]  # keys that may each hold the slots, if there are several


def with_roles(records: Iterable[Record], found: Collector) -> Iterator[tuple[Record, Record]]:
    """Each record that an annotator stands by, and its fields by their roles."""
    absent = {name for name in found.reading.chosen.values() if not name.isdecimal()}
    keys_of, record = cache(partial(_keys, found)), None
    for record in records:
        if absent:
            absent.difference_update(record)
        if "answer" in record and is_declined(record, "record", found):
            continue
        keys = keys_of(tuple(record))
        fields = {role: record[k] for role, k in keys.of_role.items() if record[k] is not None}
        for role in keys.doubtful:
            if role in fields and is_namesake(keys.of_role[role], fields[role]):
                del fields[role]
        if "label" in fields and type(fields["label"]) is int and "intent" in fields:
            del fields["label"]  # the intent's number
        if keys.sources:
            _keep_one_source(record, fields, keys, found)
        yield record, fields
    if absent and record is not None:
        raise UserError(
            f"{found.path}: no record has the field {excerpt(min(absent))}. Give --columns a name "
            f"from the file, such as {', '.join(map(excerpt, list(record)[:10]))}."
        )


def _keys(found: Collector, keys: tuple[str, ...]) -> Keys:
    chosen = found.reading.chosen
    of_role = {role: key for role, key in chosen.items() if key in keys}
    settled = SLOT_ROLES if SLOT_ROLES & of_role.keys() else set()
    doubtful, sources = [], []
    for role in ROLES:
        fitting = [keys[i] for i in named(role, keys) if keys[i] not in chosen.values()]
        if role in chosen or role in settled or not fitting:
            continue
        of_role[role] = _label_key(fitting, found) if role == "label" else fitting[0]
        doubtful += [role] * (of_role[role].lower() in TOOLS_NAMES)
        sources += fitting * (role in SLOT_ROLES)
    read = {*of_role.values(), *sources, *BOOKKEEPING}
    found.leave_unused(
        "field", (key for key in keys if key not in read and key.lower() not in read)
    )
    return Keys(of_role, doubtful, sources if len(sources) > 1 else [])


def _label_key(fitting: list[str], found: Collector) -> str:
    """Beside "tags", a field called "label" is most often the whole sentence's."""
    first, *rivals = [key for key in fitting if key.lower() != "label"] or fitting[:1]
    if rivals:
        raise found.problem(
            f"both {excerpt(first)} and {excerpt(rivals[0])} may hold the labels. "
            "Choose one with --columns label=FIELD."
        )
    return first


def _keep_one_source(record: Record, fields: Record, keys: Keys, found: Collector) -> None:
    """Marks in the text come first, then a label for each word, and then a list of spans."""
    if "[" in (marked := str(fields.get("marked"))):
        return  # SLURP lists the same spans by their words.
    lists = [key for key in keys.sources if _lists_spans(record[key])]
    is_listed = any(isinstance(fields.get(role), list) for role in ("label", "spans"))
    if lists or (is_listed and marked.lower() != str(fields.get("text")).lower()):
        fields.pop("marked", None)
    if not lists or not isinstance(fields.get("text"), str):
        return
    if "word" in fields and fields.get("label") and not _lists_spans(fields["label"]):
        read = keys.of_role["label"]
    else:
        read = keys.of_role["spans"] if keys.of_role.get("spans") in lists else lists[0]
        fields["spans"] = record[read]
        fields.pop("label", None)
    for unread in (key for key in lists if record[key] != record[read]):
        found.mend(
            f"read the labels in {excerpt(read)}, and not the spans in {excerpt(unread)}",
            f"To read those, give --columns spans={unread}.",
        )


def _lists_spans(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], list | dict)
