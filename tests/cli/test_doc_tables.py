"""Every table of results in the manual shows what ``results/`` holds.

Such a table has the caption that the report or the benchmark gives it, and may leave out columns.
"""

import re
from pathlib import Path

import pytest
from docutils import nodes
from docutils.core import publish_doctree

from benchmarks import results
from benchmarks.cases import all_cases
from benchmarks.report import report
from theano_cwrnn.lab.results import Results
from theano_cwrnn.studies import write_report

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.rst", *sorted((ROOT / "docs").glob("*.rst"))]

HEADLINE = "The default tagger's scores and speed"
# Only these leave out rows, which another table has.
EXCERPTS = {"What reproduces", "Table 5.9: test F1 on atis, fold 0"}
CORPORA = {"ATIS": "atis", "SNIPS": "snips", "MIT": "mit-restaurant", "CoNLL": "conll2000"}
MEASUREMENT = re.compile(r"±|\b\d\d\.\d\d\b|\d×|\d [µm]?s\b")


def tables(text):
    """Each table's caption, and its rows as dictionaries by its first row."""
    quietly = {"report_level": 5}  # about the directives that only Sphinx knows
    for table in publish_doctree(text, settings_overrides=quietly).findall(nodes.table):
        caption = table.next_node(nodes.title)
        columns, *rows = ([cell.astext() for cell in row] for row in table.findall(nodes.row))
        yield caption and caption.astext(), [dict(zip(columns, r, strict=True)) for r in rows]


SHOWN = [(page.name, *table) for page in PAGES for table in tables(page.read_text("utf-8"))]


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    out = tmp_path_factory.mktemp("report")
    write_report(Results(ROOT / "results"), out)
    cases = all_cases(peers="", theano="", perl=None, theano_all=False)
    timings = report(cases, results.load(ROOT / "results/bench.json"))
    found = [*tables((out / "tables.rst").read_text("utf-8")), *tables(timings)]
    return [*found, (HEADLINE, list(headline(dict(found))))]


def headline(found):
    """The README's summary of three tables."""
    training, tagging = (
        {re.sub(r" \(\w\)", "", row["Case"]): row for row in found[caption]}
        for caption in (
            "Default training, side by side on a core each",
            "The default tagger, from words to labels: time for a sentence",
        )
    )
    for name in ("ATIS", "SNIPS", "MIT Restaurant"):
        corpus = CORPORA[name.split()[0]]
        scores = next(row for row in found["The tuned recipe"] if row["Corpus"].startswith(corpus))
        ratios = (tagging[case]["Ratio"] for case in (name, f"{name}, two cores"))
        yield {
            "Corpus": name,
            "Ours": scores["Test F1"],
            "CRFsuite": training[f"{name}: test F1"]["CRFsuite"],
            "Training, on one core": "{ours} against {CRFsuite}".format(
                **training[f"{name}: time"]
            ),
            "Tagging speed-up, one core / two": " / ".join(ratios),
        }


def in_full(column):
    """The ablation's columns shorten their corpus, as in "MIT 200"."""
    return re.sub(r"^\w+(?= \d+$)", lambda name: CORPORA.get(name[0], name[0]), column)


@pytest.mark.parametrize(
    ("caption", "rows"),
    [pytest.param(name, rows, id=f"{page}: {name}") for page, name, rows in SHOWN if name],
)
def test_a_table_of_results_shows_what_was_measured(caption, rows, measured):
    true_rows = next((each for name, each in measured if name == caption), None)
    assert true_rows, "results/ gives no table with this caption"
    expected = [{column: row[in_full(column)] for column in rows[0]} for row in true_rows]
    assert rows == [row for row in expected if row in rows or caption not in EXCERPTS]


def test_a_table_of_results_cannot_escape_by_having_no_caption():
    plain = ((page, row) for page, caption, rows in SHOWN if not caption for row in rows)
    assert not [(page, row) for page, row in plain if any(map(MEASUREMENT.search, row.values()))]
