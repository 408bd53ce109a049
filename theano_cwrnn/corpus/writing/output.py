"""A corpus as a file of JSON, CoNLL columns, a table or Rasa's YAML."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from theano_cwrnn.corpus.formats.registry import read_content
from theano_cwrnn.corpus.reading.contents import Contents
from theano_cwrnn.corpus.reading.options import Reading
from theano_cwrnn.corpus.reading.rows.cells import FORMULA
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.corpus.text_files import counted, excerpt
from theano_cwrnn.corpus.values.known import KnownValues
from theano_cwrnn.corpus.writing.rasa import as_marked_text, as_rasa, for_rasa
from theano_cwrnn.errors import UserError
from theano_cwrnn.files import json_lines

Records = list[dict[str, Any]]
FIELDS = ("split", "dialogue", "turn", "prompt", "intent")


class Writer(NamedTuple):
    write: Callable[[Contents], str]
    keeps_all: bool = True  # which words were split, and lists and synonyms
    prepare: Callable[[Contents], Contents] = lambda source: replace(source, remarks=())
    essence: Callable[[Sentence], object] = lambda sentence: sentence  # what must read back


def file_content(source: Contents, path: Path) -> tuple[bytes, tuple[str, ...]]:
    """In the format that the suffix names, and remarks on what that cannot hold.

    The content is read back, so that nothing is lost unseen.
    """
    if not (writer := WRITERS.get(path.suffix.lower())):
        raise UserError(f"Cannot tell a format from {path}. End it in {', '.join(SUFFIXES)}.")
    source = writer.prepare(source)
    content, remarks = writer.write(source).encode(), source.remarks
    pairs = zip(source.sentences, _read_back(content, path, source, writer), strict=True)
    if changed := [ours for ours, theirs in pairs if ours.words != theirs.words]:
        remarks += (
            f"{path} holds text and not words, so {counted(len(changed), 'sentence')} will be "
            f"split otherwise when read, such as {excerpt(' '.join(changed[0].words))}.",
        )
    if not writer.keeps_all and any(sentence.glued for sentence in source.sentences):
        remarks += (
            f"{path} does not show which words were split, so a model trained on it will not "
            "split them in raw text. JSON and Rasa's YAML do.",
        )
    if not writer.keeps_all and (source.values or any(s.span_values for s in source.sentences)):
        remarks += (
            f"{path} cannot hold lists of values or synonyms, so they were left out. JSON and "
            "Rasa's YAML can. Or give the original file to cwrnn train as --values.",
        )
    return content, remarks


def _read_back(content: bytes, path: Path, source: Contents, writer: Writer) -> Split:
    advice, reading = "Convert to .jsonl, which can hold anything.", Reading(split_after="")
    try:
        again = read_content(content, path, reading)
        if again.bad_records:
            raise UserError(again.bad_records[0].message)
    except UserError as error:
        raise UserError(
            f"Nothing was written, as it would not read back. {advice} {error}"
        ) from None
    for ours, theirs in zip_longest(source.sentences, again.sentences):
        if not (ours and theirs and writer.essence(ours) == writer.essence(theirs)):
            words = excerpt(" ".join((ours or theirs).words))
            raise UserError(f"Nothing was written, as {words} would change in {path}. {advice}")
    return again.sentences


def _records(source: Contents) -> Iterator[dict[str, Any]]:
    for split, sentences in source.splits.items():
        for sentence in sentences:
            record: dict[str, Any] = {"tokens": sentence.words, "labels": sentence.labels}
            if sentence.glued:
                record["glued"] = sentence.glued
            if sentence.span_values:
                record["span_values"] = sentence.span_values
            if sentence.classes:
                record["classes"] = sentence.classes
            if sentence.intent:
                record["intent"] = sentence.intent
            if turn := sentence.turn:
                record |= {"dialogue": turn.dialogue, "turn": turn.number}
                record |= {"prompt": turn.prompt} if turn.prompt else {}
            yield record | {"split": split} if source.divided else record


def _value_records(known: KnownValues) -> Iterator[dict[str, Any]]:
    yield from ({"lookup": name, "values": values} for name, values in known.lists.items())
    for value, texts in known.shared_synonyms.items():
        yield {"value": value, "synonyms": texts}


def _field(record: dict[str, Any], name: str) -> str:
    value = record.get(name, "")
    return " ".join(value) if isinstance(value, tuple) else str(value)


def _word_rows(record: dict[str, Any], with_classes: bool) -> Iterator[tuple[str, ...]]:
    classes = (name or "_" for name in record.get("classes") or [None] * len(record["tokens"]))
    return zip(
        record["tokens"], *([classes] if with_classes else []), record["labels"], strict=True
    )


def _as_json(records: Records) -> str:
    return "[\n" + ",\n".join(json.dumps(r, ensure_ascii=False) for r in records) + "\n]\n"


def _as_columns(records: Records) -> str:
    with_classes = any("classes" in record for record in records)
    lines, dialogue = ["# columns = word class label"] if with_classes else [], ""
    for record in records:
        if dialogue != (dialogue := _field(record, "dialogue")):
            lines.append(f"# dialogue = {dialogue}")
        names = [name for name in FIELDS if name in record and name != "dialogue"]
        lines += [f"# {name} = {_field(record, name)}" for name in names]
        lines += [*map("\t".join, _word_rows(record, with_classes)), ""]
    return "\n".join(lines) + "\n"


def _as_table(records: Records, separator: str) -> str:
    with_classes = any("classes" in record for record in records)
    names = [name for name in FIELDS if any(name in record for record in records)]
    writer = csv.writer(text := io.StringIO(), delimiter=separator)
    writer.writerow(["sentence", "word", *(["class"] if with_classes else []), "tag", *names])
    for number, record in enumerate(records, start=1):
        fields = [_as_text(_field(record, name)) for name in names]
        rows = _word_rows(record, with_classes)
        writer.writerows([number, *map(_as_text, row), *fields] for row in rows)
    # Excel takes a file for UTF-8 only if it opens with a byte-order mark.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def _as_text(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell) else cell


def _of_records(write: Callable[[Records], str], *, keeps_all: bool = False) -> Writer:
    def write_all(source: Contents) -> str:
        return write([*_records(source), *(_value_records(source.values) if keeps_all else ())])

    return Writer(write_all, keeps_all)


WRITERS = {
    ".jsonl": _of_records(json_lines, keeps_all=True),
    ".json": _of_records(_as_json, keeps_all=True),
    **dict.fromkeys((".conll", ".txt", ".bio", ".iob", ".bmes"), _of_records(_as_columns)),
    ".csv": _of_records(partial(_as_table, separator=",")),
    ".tsv": _of_records(partial(_as_table, separator="\t")),
    **dict.fromkeys(
        (".yml", ".yaml"),
        Writer(as_rasa, prepare=for_rasa, essence=as_marked_text),
    ),
}
SUFFIXES = tuple(WRITERS)
