"""Where one sentence's rows end and the next one's begin."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from operator import itemgetter
from unicodedata import normalize

from theano_cwrnn.corpus.formats.collector import Collector
from theano_cwrnn.corpus.formats.column_roles import Cells, Layout
from theano_cwrnn.corpus.text_files import excerpt

Row = tuple[int, Cells]  # a line's number, and its cells
Block = tuple[Sequence[int], list[Cells]]  # The same for many rows, which is faster.
BREAK: Block = ((), [])
KEYS = ("split", "document", "dialogue", "turn", "sentence")


def by_breaks(blocks: Iterable[Block]) -> Iterator[Block]:
    """Join the blocks that no break divides."""
    held: list[Block] = []
    for block in chain(blocks, [BREAK]):
        if block[1]:
            held.append(block)
        elif held:
            yield held[0] if len(held) == 1 else _joined(held)
            held = []


def _joined(blocks: list[Block]) -> Block:
    return [n for lines, _ in blocks for n in lines], [row for _, rows in blocks for row in rows]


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
            cells = [normalize("NFKC", run[0][column].strip()) for column in columns]
            key = tuple(cells if all(cells) else map(_new_or_old, cells, key))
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


def _new_or_old(new: str, old: str) -> str:
    return new or old
