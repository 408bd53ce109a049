"""``cwrnn inspect``"""

import json
from dataclasses import replace
from typing import Any

from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import show, visible
from theano_cwrnn.corpus import Reading
from theano_cwrnn.corpus.loading import load_contents, title_of
from theano_cwrnn.corpus.reading.bad_records import NothingReadError, remedies
from theano_cwrnn.corpus.reading.contents import Contents
from theano_cwrnn.corpus.survey import survey
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.table import Table

_COUNTED = {
    "slots": ["Slot", "Spans"],
    "intents": ["Intent", "Sentences"],
    "lists": ["List", "Values"],
}


@options.with_reading
def inspect(
    data: options.Files, as_json: options.Json = False, fold: options.Fold = 0, *, reading: Reading
) -> None:
    """Show a corpus's format, scheme, counts and slots, and what may be wrong with it."""
    try:
        source = load_contents(data, fold=fold, reading=replace(reading, bad_records="skip"))
    except NothingReadError as error:
        if len(bad := [record.message for record in error.bad_records]) > 1:
            print(json.dumps({"bad_records": bad}) if as_json else _listed("Bad records", bad))
        raise
    facts = survey(source)
    if as_json:
        print(json.dumps(facts))
    else:
        _show(title_of(data), source, facts)
    if source.bad_records and reading.bad_records == "refuse":
        raise UserError(remedies(source.bad_records))


def _show(data: str, source: Contents, facts: dict[str, Any]) -> None:
    tables = [_sizes(data, facts)]
    for kind, columns in _COUNTED.items():
        if rows := [[visible(name), f"{count:,}"] for name, count in facts[kind].items()]:
            tables.append(Table(f"{kind.title()}: {len(rows):,}", columns, rows))
    for table in tables:
        show(table)
    if facts["synonyms"]:
        print(f"Synonyms: {facts['synonyms']:,}")
    print(f"First sentence: {visible(' '.join(source.sentences[0].words)[:200])}")
    print(_listed("Problems", facts["problems"]) if facts["problems"] else "No problems found.")
    if facts["bad_records"]:
        print(_listed("Bad records", facts["bad_records"]))


def _listed(heading: str, items: list[str]) -> str:
    return "\n".join([heading, *(f"- {visible(item)}" for item in items)])


def _sizes(data: str, facts: dict[str, Any]) -> Table:
    counts = ["sentences", "tokens", "spans", *(["dialogues"] if facts["dialogues"] else [])]
    splits = {**facts["splits"], "all": facts}
    rows = [[name, *(f"{split[count]:,}" for count in counts)] for name, split in splits.items()]
    title = f"{visible(data)}: {facts['format']}, with {facts['scheme']} labels"
    return Table(title, ["Split", *map(str.title, counts)], rows)
