"""The files of ``--values``."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from theano_cwrnn.corpus.formats.registry import read_content
from theano_cwrnn.corpus.phrase_tables import PhraseTable
from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.reading.contents import Contents
from theano_cwrnn.corpus.reading.options import Reading
from theano_cwrnn.corpus.splits import Corpus
from theano_cwrnn.corpus.text_files import excerpt, read_bytes
from theano_cwrnn.corpus.values.known import KnownValues
from theano_cwrnn.corpus.values.matching import lists_for_slots
from theano_cwrnn.errors import UserError

CORPUS_SUFFIXES = (".yml", ".yaml", ".json", ".jsonl")
SYNONYM_HEADINGS = re.compile(r"(synonyms?|alias(es)?)[ _]?\d*", re.IGNORECASE)
MOST_LISTS = 1000


def with_values(corpus: Corpus, paths: Sequence[str | Path], encoding: str = "utf-8") -> Corpus:
    """The corpus, with these lists and synonyms beside its own."""
    parts = [read_values(Path(path), encoding) for path in paths]
    for path, part in zip(paths, parts, strict=True):
        lists = lists_for_slots(part.values, (*corpus.train, *corpus.valid))
        if not part.values.synonyms and not any(each.slots for each in lists):
            raise UserError(
                f"No list of {path}, such as {excerpt(lists[0].name)}, has a slot's name or half "
                "of its values. Put a slot and one value on each line, or name a plain list after "
                "its slot, as in city.txt. cwrnn inspect shows the slots."
            )
    values = KnownValues.joined([corpus.vocabulary.values, *(part.values for part in parts)])
    remarks = (*corpus.remarks, *(remark for part in parts for remark in part.remarks))
    return replace(corpus, vocabulary=replace(corpus.vocabulary, values=values), remarks=remarks)


def read_values(path: Path, encoding: str = "utf-8") -> Contents:
    """Those of a corpus's file, of a table of slots and values, or of a list with one a line."""
    reading = Reading(encoding=encoding)
    if path.suffix.lower() in CORPUS_SUFFIXES:
        contents = read_content(read_bytes(path), path, reading).accepted(reading)
    else:
        contents = _read_table(
            PhraseTable(path, encoding, "slot", "value"), Collector(path, reading)
        )
    if not contents.values:
        raise UserError(f"{path} holds no lists of values and no synonyms. Leave it out.")
    if len(contents.values.lists) > MOST_LISTS:
        raise UserError(
            f"{path} is over the limit of {MOST_LISTS:,} lists. Is the slot in its first column?"
        )
    return contents


def _read_table(table: PhraseTable, found: Collector) -> Contents:
    if not table.rows:
        return Contents("", {})
    # A few values of a plain list may hold a comma.
    if 2 * sum(len(cells) > 1 for _, cells in table.rows) < len(table.rows):
        found.values.add_list(table.path.name.partition(".")[0], (line for _, line in table.lines))
        return found.contents()
    for slot, value, others in table.entries():
        found.values.add_list(slot, [value])
        for heading, cell in others.items():
            if SYNONYM_HEADINGS.fullmatch(heading):
                found.values.add_synonyms(value, re.split(r"[|;,]", cell))
            else:
                found.leave_unused("column", [heading])
    return found.contents() if found.values.known() else Contents("", {})
