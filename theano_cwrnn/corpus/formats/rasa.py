"""Read Rasa's YAML: each intent's examples with ``[text](entity)`` marks, lookups and synonyms."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from theano_cwrnn.corpus.reading.bad_records import BadRecordError
from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.reading.data_file import DataFile
from theano_cwrnn.corpus.reading.spans.inline import add_rasa_example
from theano_cwrnn.corpus.text_files import excerpt

MAX_DEPTH = 50
SECTIONS, KINDS = ("version", "nlu"), ("intent", "lookup", "synonym")


def is_rasa(file: DataFile) -> bool:
    has_section = re.search(r"""^["']?nlu["']?:\s*(#.*)?$""", file.head, re.MULTILINE)
    return bool(has_section) or file.is_named(".yml", ".yaml")


def read_rasa(text: str, found: Collector) -> None:
    seen = set()
    for document in _documents(text, found):
        found.leave_unused("section", (k for k, _ in _pairs(document) if k not in SECTIONS))
        # Files that were joined end to end repeat the key.
        sections = (node for key, node in _pairs(document) if key == "nlu")
        for item in chain.from_iterable(map(_items, sections)):
            entries = dict(pairs := _pairs(item))
            kind = next((kind for kind in KINDS if kind in entries), None)
            if not kind or (kind != "intent" and not _lists_values(entries.get("examples"))):
                found.leave_unused("block", (f"{k}: {_name(node)}" for k, node in pairs[:1]))
                continue
            found.line = item.start_mark.line + 1
            if len(entries) < len(pairs):
                raise found.problem(f"this item has a key twice. Start each {kind} with '- '.")
            name, examples = _name(entries[kind]), entries.get("examples")
            if entries[kind].id != "scalar" or examples is None or examples in seen:
                raise found.problem(f"give this {kind} a name, and examples of its own.")
            seen.add(examples)
            found.leave_unused("key", (key for key in entries if key not in (kind, "examples")))
            _add(kind, name, _examples(examples, found), found)


def _add(kind: str, name: str, examples: Iterator[str], found: Collector) -> None:
    if kind == "lookup":
        found.values.add_list(name, examples)
    elif kind == "synonym":
        found.values.add_synonyms(name, examples)
    else:
        for example in examples:
            try:
                add_rasa_example(example, found, intent=name)
            except BadRecordError as error:
                found.reject(error)


def _lists_values(node: Any) -> bool:
    """An old lookup may name a file instead."""
    return node is not None and bool(_items(node) or re.search(r"(?m)^\s*-", _name(node)))


def _name(node: Any) -> str:
    return str(node.value) if node.id == "scalar" else ""


def _documents(text: str, found: Collector) -> list[Any]:
    """YAML's nodes know their lines, and build no objects, so the intent "no" stays a word."""
    import yaml  # slow to import

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        depth = 0
        for event in yaml.parse(text, loader):  # Composing recurses in C, so measure first.
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise found.problem(f"this YAML is nested more than {MAX_DEPTH} deep.")
        return list(yaml.compose_all(text, loader))
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        found.line = mark.line + 1 if mark else 1
        cause = getattr(error, "problem", None) or "it holds a control character"
        raise found.problem(f"this is not valid YAML: {cause}.") from None


def _pairs(node: Any) -> list[tuple[str, Any]]:
    pairs = node.value if node.id == "mapping" else []
    return [(key.value.lower(), value) for key, value in pairs if isinstance(key.value, str)]


def _items(node: Any) -> list[Any]:
    return node.value if node.id == "sequence" else []


def _examples(node: Any, found: Collector) -> Iterator[str]:
    if node.id == "mapping" or getattr(node, "style", None) == ">":
        raise found.problem("write 'examples: |', and then a line for each that starts with '- '.")
    for item in _items(node):
        found.line = item.start_mark.line + 1
        found.leave_unused("key", (key for key, _ in _pairs(item) if key != "text"))
        if isinstance(example := dict(_pairs(item)).get("text", item).value, str):
            yield example
        else:
            found.reject(found.bad("this example is not text. Write 'examples: |' above it."))
    if node.id == "scalar":
        first = node.start_mark.line + 1 + (node.style == "|")
        for found.line, line in enumerate(node.value.split("\n"), start=first):
            if (line := line.strip()).startswith("-"):
                yield line[1:]
            elif line and not line.startswith("#"):
                found.reject(found.bad(f"start the example {excerpt(line)} with '- '."))
