"""The ways in which people lay out values in a text file."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path

from theano_cwrnn.corpus.phrase_tables import PhraseTable
from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.values.known import ANY_SLOT, synonym_key
from theano_cwrnn.corpus.values.matching import is_named

SYNONYM_HEADINGS = re.compile(r"(synonyms?|alias(es)?)[ _]?\d*", re.IGNORECASE)
VALUE_HEADINGS = ("value", "values")

Entry = tuple[str, str, dict[str, str]]  # a list's name, a value, and other cells by their headings


def read_value_table(table: PhraseTable, slots: Collection[str], found: Collector) -> None:
    if not (rows := [cells for _, cells in table.rows]):
        return
    (first, *others), name = rows, list_name(table.path)

    def is_slot(cell: str) -> bool:
        return any(is_named(slot, cell) for slot in slots)

    is_narrow = 2 * sum(len(cells) > 1 for cells in rows) < len(rows)
    has_slot_column = any(is_slot(cells[0]) for cells in others[:100] or rows if len(cells) > 1)
    if table.has_header or (has_slot_column and not is_narrow):
        _add(table.entries(), found)
    elif len(first) > 1 and all(map(is_slot, first)):  # a column for each slot
        for cells in others:
            _add(((slot, value, {}) for slot, value in zip(first, cells, strict=False)), found)
    elif len(first) > 1 and first[0].lower() in VALUE_HEADINGS:
        _add(((name, v, dict(zip(first[1:], rest, strict=False))) for v, *rest in others), found)
    elif is_narrow or is_slot(name):  # a plain list, whose values may hold commas
        lines = dict(table.lines)
        values = [cells[0] if len(cells) == 1 else lines[number] for number, cells in table.rows]
        if is_slot(values[0]) or values[0].lower() in VALUE_HEADINGS:
            heading = values.pop(0)
            name = heading if is_slot(heading) else name
        found.values.add_list(name, (value.removeprefix("- ") for value in values))
    else:
        _add(table.entries(), found)


def list_name(path: Path) -> str:
    return path.name.partition(".")[0]


def _add(entries: Iterable[Entry], found: Collector) -> None:
    """A synonym holds for any slot, unless two lists have it."""
    synonyms = defaultdict[str, list[tuple[str, str, str]]](list)
    for name, value, others in entries:
        found.values.add_list(name, [value])
        for heading, cell in others.items():
            if not SYNONYM_HEADINGS.fullmatch(heading):
                found.leave_unused("column", [heading])
                continue
            for text in re.split(r"[|;,]", cell):
                synonyms[synonym_key(text)].append((name, value, text))
    for rivals in synonyms.values():
        is_shared = len({value for _, value, _ in rivals}) == 1
        for name, value, text in rivals:
            found.values.add_synonyms(value, [text], ANY_SLOT if is_shared else name)
