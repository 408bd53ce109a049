"""``cwrnn inspect``"""

import json
from typing import Any

from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import show, visible
from theano_cwrnn.corpus import Reading
from theano_cwrnn.corpus.loading import load_contents
from theano_cwrnn.corpus.survey import survey
from theano_cwrnn.lab.table import Table


@options.with_reading
def inspect(
    data: options.Data, as_json: options.Json = False, fold: options.Fold = 0, *, reading: Reading
) -> None:
    """Show a corpus's format, scheme, counts and slots, and what may be wrong with it."""
    source = load_contents(data, fold=fold, reading=reading)
    facts = survey(source)
    if as_json:
        print(json.dumps(facts))
        return
    tables = [_sizes(data, facts)]
    for kind, columns in (("slots", ["Slot", "Spans"]), ("intents", ["Intent", "Sentences"])):
        if rows := [[visible(name), f"{count:,}"] for name, count in facts[kind].items()]:
            tables.append(Table(f"{kind.title()}: {len(rows):,}", columns, rows))
    for table in tables:
        show(table)
    print(f"First sentence: {visible(' '.join(source.sentences[0].words)[:200])}")
    problems = [f"- {visible(problem)}" for problem in facts["problems"]]
    print("\n".join(["Problems", *problems]) if problems else "No problems found.")


def _sizes(data: str, facts: dict[str, Any]) -> Table:
    counts = ["sentences", "tokens", "spans", *(["dialogues"] if facts["dialogues"] else [])]
    splits = {**facts["splits"], "all": facts}
    rows = [[name, *(f"{split[count]:,}" for count in counts)] for name, split in splits.items()]
    title = f"{visible(data)}: {facts['format']}, with {facts['scheme']} labels"
    return Table(title, ["Split", *map(str.title, counts)], rows)
