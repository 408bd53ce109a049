"""The files of ``--values``."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from theano_cwrnn.corpus.formats.registry import read_content
from theano_cwrnn.corpus.phrase_tables import PhraseTable
from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.reading.contents import Contents
from theano_cwrnn.corpus.reading.options import Reading
from theano_cwrnn.corpus.sentence import are_strings
from theano_cwrnn.corpus.splits import Corpus
from theano_cwrnn.corpus.text_files import decode, excerpt, read_bytes
from theano_cwrnn.corpus.values.known import KnownValues
from theano_cwrnn.corpus.values.matching import lists_for_slots
from theano_cwrnn.corpus.values.tables import list_name, read_value_table
from theano_cwrnn.errors import UserError

CORPUS_SUFFIXES = (".yml", ".yaml", ".json", ".jsonl")
LAYOUTS = (
    "Give --values a slot and one value on each line, a plain list that is named after its slot, "
    "or Rasa's lookup blocks."
)
MOST_LISTS = 1000


def with_values(corpus: Corpus, paths: Sequence[str | Path], encoding: str = "utf-8") -> Corpus:
    """The corpus, with these lists and synonyms beside its own. Of two synonyms, the later wins."""
    if not paths:
        return corpus
    sentences = (*corpus.train, *corpus.valid)
    slots = {label[2:] for sentence in sentences for label in sentence.labels}
    parts = [read_values(Path(path), slots, encoding) for path in paths]
    for path, part in zip(paths, parts, strict=True):
        lists = lists_for_slots(part.values, sentences)
        if not part.values.synonyms and not any(each.slots for each in lists):
            raise UserError(
                f"No list of {path}, such as {excerpt(lists[0].name)}, has a slot's name or half "
                f"of its values. {LAYOUTS} cwrnn inspect shows the slots."
            )
    values = KnownValues.joined([corpus.vocabulary.values, *(part.values for part in parts)])
    remarks = (*corpus.remarks, *(remark for part in parts for remark in part.remarks))
    return replace(corpus, vocabulary=replace(corpus.vocabulary, values=values), remarks=remarks)


def read_values(path: Path, slots: Collection[str], encoding: str = "utf-8") -> Contents:
    """The names of the ``slots`` tell the ways of laying out a table apart."""
    reading = Reading(encoding=encoding)
    found, suffix = Collector(path, reading), path.suffix.lower()
    if suffix == ".xlsx":
        raise UserError(f"{path} is a workbook. Save its sheet of values as CSV UTF-8.")
    if suffix == ".json":
        _read_plain_json(path, found)
    elif suffix not in CORPUS_SUFFIXES:
        read_value_table(PhraseTable(path, encoding, "slot", "value"), slots, found)
    if found.values.known():
        contents = found.contents()
    elif suffix in CORPUS_SUFFIXES:
        contents = _read_as_corpus(path, reading)
    else:
        contents = Contents("", {})
    if not contents.values:
        raise UserError(f"{path} holds no lists of values and no synonyms. {LAYOUTS}")
    if len(contents.values.lists) > MOST_LISTS:
        raise UserError(f"{path} is over the limit of {MOST_LISTS:,} lists. {LAYOUTS}")
    return contents


def _read_plain_json(path: Path, found: Collector) -> None:
    """A list of strings, or an object of such lists. Anything else is for a corpus's reader."""
    with suppress(RecursionError, ValueError):
        saved = json.loads(decode(read_bytes(path), path, found.reading.encoding))
        lists = saved if isinstance(saved, dict) else {list_name(path): saved}
        if all(isinstance(values, list) and are_strings(values) for values in lists.values()):
            for name, values in lists.items():
                found.values.add_list(name, values)


def _read_as_corpus(path: Path, reading: Reading) -> Contents:
    try:
        return read_content(read_bytes(path), path, reading).accepted(reading)
    except UserError as error:
        raise UserError(f"{error}\n{LAYOUTS}") from None
