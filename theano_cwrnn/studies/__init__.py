"""The registry of studies, which feeds ``cwrnn reproduce``, ``make study`` and the report."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.study import Part, Reproduction, Study
from theano_cwrnn.lab.table import Table
from theano_cwrnn.lab.trials.records import Record

STUDIES = [
    Study("theano_cwrnn.studies.thesis"),
    Study("theano_cwrnn.studies.cited"),
    Study("theano_cwrnn.studies.slides"),
    Study("theano_cwrnn.studies.default"),
    Study("theano_cwrnn.studies.few_examples"),
    Study("theano_cwrnn.studies.noise"),
]
LEAD = (
    "What the publications claim, and our own questions about it, each judged by the rule beside "
    "it. A verdict needs five seeds of its own, or three in Table 5.10. Scores "
    "are test F1, as a mean ± sd over fresh seeds at settings chosen on validation. "
    "Brackets hold 95% intervals."
)

Entry = TypeVar("Entry")


def all_experiments() -> dict[str, Reproduction]:
    return _merged(study.experiments for study in STUDIES)


def all_parts() -> dict[str, Part]:
    return _merged(study.parts for study in STUDIES)


def published_score(record: Record) -> float | None:
    """From the first study that cites one."""
    return next(filter(None, (study.published_score(record) for study in STUDIES)), None)


def write_report(results: Results, out: Path) -> Table:
    """Fill the folder, and return the verdicts. Outdated parts count as not run."""
    from theano_cwrnn.lab.report.chapter import provenance_chapter  # Matplotlib is slow to import
    from theano_cwrnn.lab.report.page import write_page

    outdated, made = results.outdated(), results.provenance()
    notices = [
        f"The part {part} is older than the results of {search} that it depends on, so it is left "
        f"out. Run `{made[part]['command']}`."
        for part, search in outdated.items()
    ]
    current = replace(results, left_out=frozenset(outdated))
    chapters = [study.chapter(current) for study in STUDIES]
    return write_page([*chapters, provenance_chapter(results)], LEAD, out, notices)


def _merged(tables: Iterable[Mapping[str, Entry]]) -> dict[str, Entry]:
    merged: dict[str, Entry] = {}
    for table in tables:
        if shared := merged.keys() & table.keys():
            raise ValueError(f"Two studies use the name {min(shared)}. Rename one.")
        merged |= table
    return merged
