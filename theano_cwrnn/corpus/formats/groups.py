"""Where one sentence's rows end and the next one's begin."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from theano_cwrnn.corpus.formats.collector import Collector
from theano_cwrnn.corpus.formats.layout import Cells, Layout
from theano_cwrnn.corpus.text import excerpt

Row = tuple[int, Cells]  # a line's number, and its cells
Block = tuple[Sequence[int], list[Cells]]  # The same for many rows, which is faster.
BREAK: Block = ((), [])
KEYS = ("split", "document", "dialogue", "turn", "sentence")


def by_breaks(blocks: Iterable[Block]) -> Iterator[Block]:
    """Join the blocks that no break divides."""
    lines: list[int] = []
    held: list[Cells] = []
    for numbers, rows in blocks:
        if rows:
            lines += numbers
            held += rows
        elif held:
            yield lines, held
            lines, held = [], []
    if held:
        yield lines, held


def by_number(blocks: Iterable[Block], layout: Layout, found: Collector) -> Iterator[Block]:
    """Breaks mean nothing here. A blank cell repeats the one above it, as merged cells do."""
    return by_breaks(_rebroken(blocks, [layout[key] for key in KEYS if key in layout], found))


def _rebroken(blocks: Iterable[Block], columns: list[int], found: Collector) -> Iterator[Block]:
    key_of, key, seen = itemgetter(*columns), ("",) * len(columns), set()
    for numbers, rows in blocks:
        end = 0
        for _, alike in groupby(rows, key_of):
            run, before, start = list(alike), key, end
            end += len(run)
            key = tuple([run[0][i].strip() or old for i, old in zip(columns, key, strict=True)])
            if key != before:
                if key in seen:
                    found.line = numbers[start]
                    raise found.problem(
                        f"sentence {excerpt(key[-1])} came earlier too. Keep a sentence's rows "
                        "together, and give each sentence its own number."
                    )
                seen.add(key)
                for column, value in zip(columns, key, strict=True):
                    run[0][column] = value
                yield BREAK
            yield numbers[start:end], run
