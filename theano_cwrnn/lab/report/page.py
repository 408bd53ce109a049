"""The report's files: one HTML page, and its tables and first figure for use elsewhere."""

from base64 import b64encode
from collections import Counter
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from theano_cwrnn.files import write_atomically
from theano_cwrnn.lab.report import canvas, export
from theano_cwrnn.lab.report.chapter import CHAPTERS, Chapter
from theano_cwrnn.lab.report.verdicts import Topic, Verdict, verdict_table
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.table import Table
from theano_cwrnn.studies.thesis.evidence import Evidence
from theano_cwrnn.studies.thesis.figures import score_distributions


def write_report(results: Results, out: Path) -> Table:
    """Fill the folder, and return the verdicts."""
    chapters = [chapter(results) for chapter in CHAPTERS]
    verdicts = verdict_table(topic for chapter in chapters for topic in chapter.topics)
    body = [part for chapter in chapters for part in chapter.sections.values()]
    exhibits = [("verdicts", verdicts), *(exhibit for part in body for exhibit in part)]
    tables = {name: table for name, table in exhibits if isinstance(table, Table)}
    for name, table in tables.items():
        write_atomically(out / "tables" / f"{name}.csv", export.as_csv(table))
        write_atomically(out / "tables" / f"{name}.tex", export.as_latex(table))
    write_atomically(out / "tables.rst", "\n".join(map(export.as_rst, tables.values())))
    write_atomically(out / "scores.png", canvas.png(score_distributions(Evidence.read(results))))
    write_atomically(out / "index.html", render(chapters))
    return verdicts


def render(chapters: list[Chapter]) -> str:
    """The page holds its figures and downloads itself, so it can be sent as one file."""
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.tests["table"] = lambda exhibit: isinstance(exhibit, Table)
    environment.filters |= {
        "numeric_columns": export.numeric_columns,
        "csv": lambda table: _data_url("text/csv", export.as_csv(table).encode()),
        "latex": lambda table: _data_url("application/x-tex", export.as_latex(table).encode()),
        "svg": lambda figure: _data_url("image/svg+xml", canvas.svg(figure)),
        "tally": _tally,
    }
    return environment.get_template("page.html").render(chapters=chapters)


def _tally(topics: list[Topic]) -> dict[Verdict, int]:
    found = Counter(finding.verdict for topic in topics for finding in topic.findings)
    return {verdict: found[verdict] for verdict in Verdict if found[verdict]}


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
