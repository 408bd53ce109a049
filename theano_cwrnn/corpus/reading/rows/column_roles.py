"""Work out which column holds what, from the options, the header and the first rows."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.reading.labels import holds_labels, holds_many_labels
from theano_cwrnn.corpus.reading.roles import ROLES, is_namesake, named
from theano_cwrnn.corpus.reading.rows.cells import Cells
from theano_cwrnn.corpus.reading.rows.numbering import MISSING
from theano_cwrnn.corpus.text_files import excerpt

Layout = dict[str, int]
PHRASES = {"NP", "VP", "PP", "NC", "VC", "PC"}  # as CoNLL-2003 has them, in English and German


def is_header(cells: Cells, chosen: Mapping[str, str]) -> bool:
    """Tell the columns' names from a title, and from the word "tag" with its label."""
    names = {name.lower() for name in chosen.values() if not name.isdecimal()}
    if names and names <= {cell.strip().lower() for cell in cells}:
        return True
    if any(holds_labels(cell) or cell.strip().isdecimal() for cell in cells):
        return False
    return bool(named("label", cells) and sum(map(bool, cells)) > 1) or (
        bool(named("word", cells) and named("sentence", cells))
    )


def find_layout(header: Cells, sample: list[Cells], found: Collector, last_wins: bool) -> Layout:
    """With `last_wins`, labels in the last column are preferred to any others, as in CoNLL."""
    columns = list(zip(*filter(None, sample), strict=True))
    layout = {
        role: _chosen(role, name, header, len(columns), found)
        for role, name in found.reading.chosen.items()
    }

    def free(candidates: Sequence[int]) -> list[int]:
        return [column for column in candidates if column not in layout.values()]

    if "text" in layout:
        layout.setdefault("word", layout.pop("text"))
    everything = range(len(columns))
    if "label" not in layout:
        headed = free(named("label", header))
        layout["label"] = _label_column(columns, headed, free(everything), found, last_wins)
    for role in ROLES:
        if role not in (*layout, "text", "spans", "marked", "glued", "span_values"):
            for column in free(named(role, header)):
                if not all(is_namesake(header[column], cell) for cell in columns[column]):
                    layout.setdefault(role, column)
    numbering = [column for column in everything if is_numbering(columns[column])]
    if last_wins and len(columns[0]) == 1:
        numbering = []  # as in "7 CD B-NP"
    if "word" not in layout:
        # A column called "sentence" may hold the sentence's words, or its number.
        whole = any(map(holds_many_labels, columns[layout["label"]]))
        counting = set() if whole else set(numbering) & set(named("sentence", header))
        texts = [column for column in named("text", header) if column not in counting]
        worded = [column for column in free(everything) if column not in numbering]
        numbers_may_be_words = not header and (last_wins or len(columns[0]) < 3)
        candidates = texts + worded + free(numbering)[::-1] * numbers_may_be_words
        candidates = free(candidates) or [c for c in candidates if c != layout["label"]]
        if not candidates:
            raise found.problem(
                "no column is left for the words. Add one, or set --columns word=COLUMN."
            )
        layout = {role: column for role, column in layout.items() if column != candidates[0]}
        layout["word"] = candidates[0]
    if "sentence" not in layout:
        for column in free(numbering):
            neighbours = (pair for pair in pairwise(sample) if all(pair))
            repeats = any(b[column].strip() in (a[column].strip(), "") for a, b in neighbours)
            if column < layout["word"] and repeats:  # A word's own number would not.
                layout["sentence"] = column
    return layout


def column_called(name: str, header: Cells, width: int) -> int | None:
    """By its number from 1, or by its name in the header."""
    names = [cell.strip().lower() for cell in header]
    if name.isdecimal() and len(name) < 10 and 1 <= int(name) <= width:
        return int(name) - 1
    return names.index(name.lower()) if name.lower() in names else None


def _chosen(role: str, name: str, header: Cells, width: int, found: Collector) -> int:
    if (column := column_called(name, header, width)) is not None:
        return column
    raise found.problem(
        f"there is no column {excerpt(name)}. Give --columns {role}= a number from 1 to {width}, "
        "or a name from the header."
    )


def _label_column(
    columns: list[tuple[str, ...]],
    headed: list[int],
    free: list[int],
    found: Collector,
    last_wins: bool,
) -> int:
    if not free:
        raise found.problem("no column is left for the labels. Set --columns label=COLUMN.")
    share = {column: sum(map(holds_labels, columns[column])) for column in free}
    likely = [column for column in headed or free if 2 * share[column] > len(columns[column])]
    if (
        not likely
        and not found.reading.label_names
        and any(is_numbering(columns[c]) for c in headed)
    ):
        # A table may head its labels' numbers "tags", and have their names beside them.
        likely = [column for column in free if share[column] == len(columns[column])]
    if len(likely) < 2:
        return (likely or headed or free)[-1]
    # Words such as "O" and "e-mail" can pass for labels, but only in a very small file.
    first, last = free[0], max(column for column in free if any(columns[column]))
    if not headed and likely[0] == first and not _names_slots(columns[first]):
        likely = likely[1:] if share[first] <= share[likely[-1]] else [first]
    if len(likely) == 1:
        return likely[0]
    numbers = " and ".join(str(column + 1) for column in likely)
    choice = f"columns {numbers} hold labels. Choose one, as in --columns label={likely[0] + 1}."
    if not last_wins or likely[0] == first or likely[-1] != last:
        raise found.problem(choice)
    outer = next((column for column in likely if _encloses(columns[column], columns[last])), None)
    which = "the last column" if outer is None else f"column {outer + 1}, the outer level,"
    found.remarks.append(f"{found.path}: {which} was read, but {choice}")
    return last if outer is None else outer


def _encloses(outer: tuple[str, ...], inner: tuple[str, ...]) -> bool:
    """Whether one column holds spans and the other those nested in them, as in GermEval."""
    wide, narrow = (
        {row: cell.strip()[2:] for row, cell in enumerate(column) if cell.strip()[2:]}
        for column in (outer, inner)
    )
    if len(wide) <= len(narrow) or 10 * len(narrow.keys() - wide.keys()) > len(narrow):
        return False
    if 2 * sum(outer[row] == inner[row] for row in narrow) > len(narrow):
        return False  # the same spans twice, such as gold and predicted
    # Phrases and parts of speech enclose names too, but are not of their kind.
    slots = set(wide.values())
    grammatical = len(wide) == len(outer) or slots & PHRASES
    return not grammatical or not slots.isdisjoint(narrow.values())


def _names_slots(column: tuple[str, ...]) -> bool:
    return len(column) > 1 and any(re.match(r"[BIS]-", cell) for cell in column)


def is_numbering(column: tuple[str, ...]) -> bool:
    """Such as 1, 2, 3, or "Sentence: 1" and then blanks."""
    cells = [cell for cell in map(str.strip, column) if not MISSING.fullmatch(cell)]
    if 2 * len(cells) <= len(column) or not cells[0]:
        return False
    if not all(cell[-1].isdecimal() for cell in cells if cell):
        return False
    return all(map(str.isdecimal, cells)) or len(set(cells)) < len(cells) or "" in cells
