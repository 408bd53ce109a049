"""Work out which column holds what, from the options, the header and the first rows."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from theano_cwrnn.corpus.formats.collector import LABEL, Collector
from theano_cwrnn.corpus.roles import ROLES, named
from theano_cwrnn.corpus.text import excerpt

Cells = list[str]
Layout = dict[str, int]


def holds_labels(cell: str) -> bool:
    """Whether this is a label, or a whole sentence's."""
    return bool(LABEL.fullmatch(cell.strip())) or holds_many_labels(cell)


def holds_many_labels(cell: str) -> bool:
    return len(parts := cell.split()) > 1 and all(map(LABEL.fullmatch, parts))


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

    everything = range(len(columns))
    if "label" not in layout:
        headed = free(named("label", header))
        layout["label"] = _label_column(columns, headed, free(everything), found, last_wins)
    for role in ROLES:
        if role not in (*layout, "text", "spans") and (fitting := free(named(role, header))):
            layout[role] = fitting[0]
    numbering = [column for column in free(everything) if _is_numbering(columns[column])]
    if last_wins and len(columns[0]) == 1:
        numbering = []  # as in "7 CD B-NP"
    if "word" not in layout:
        worded = [column for column in free(everything) if column not in numbering]
        candidates = named("text", header) + worded + numbering[::-1]
        candidates = free(candidates) or [c for c in candidates if c != layout["label"]]
        if not candidates:
            raise found.problem("no column is left for the words. Set --columns word=COLUMN.")
        layout = {role: column for role, column in layout.items() if column != candidates[0]}
        layout["word"] = candidates[0]
    if "sentence" not in layout:
        for column in free(numbering):
            neighbours = (pair for pair in pairwise(sample) if all(pair))
            repeats = any(b[column].strip() in (a[column].strip(), "") for a, b in neighbours)
            if column < layout["word"] and repeats:  # A word's own number would not.
                layout["sentence"] = column
    return layout


def _chosen(role: str, name: str, header: Cells, width: int, found: Collector) -> int:
    names = [cell.strip().lower() for cell in header]
    if name.isdecimal() and len(name) < 10 and 1 <= int(name) <= width:
        return int(name) - 1
    if name.lower() in names:
        return names.index(name.lower())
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
    if len(likely) < 2:
        return (likely or headed or free)[-1]
    # Words such as "O" and "e-mail" can pass for labels, but only in a very small file.
    first, last = free[0], free[-1]
    if not headed and likely[0] == first and not _names_slots(columns[first]):
        likely = likely[1:] if share[first] <= share[likely[-1]] else [first]
    if len(likely) == 1:
        return likely[0]
    numbers = " and ".join(str(column + 1) for column in likely)
    choice = f"columns {numbers} hold labels. Choose one, as in --columns label={likely[0] + 1}."
    if not last_wins or likely[0] == first or likely[-1] != last:
        raise found.problem(choice)
    found.remarks.append(f"{found.path}: the last column was read, but {choice}")
    return last


def _names_slots(column: tuple[str, ...]) -> bool:
    return len(column) > 1 and any(re.match(r"[BIS]-", cell) for cell in column)


def _is_numbering(column: tuple[str, ...]) -> bool:
    """Such as 1, 2, 3, or "Sentence: 1" and then blanks."""
    cells = [cell.strip() for cell in column]
    if not cells[0] or not all(cell[-1].isdecimal() for cell in cells if cell):
        return False
    return all(map(str.isdecimal, cells)) or len(set(cells)) < len(cells) or "" in cells
