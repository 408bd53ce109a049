"""The report's files: one HTML page, and its tables and pictures for use elsewhere."""

from base64 import b64encode
from collections import Counter
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from theano_cwrnn.files import write_atomically
from theano_cwrnn.lab.report import canvas, export
from theano_cwrnn.lab.report.chapter import Chapter
from theano_cwrnn.lab.report.verdicts import Topic, Verdict, verdict_table
from theano_cwrnn.lab.table import Table


def write_page(chapters: list[Chapter], subject: str, out: Path) -> Table:
    """Fill the folder, and return the verdicts. ``subject`` opens the page's first sentence."""
    verdicts = verdict_table(topic for chapter in chapters for topic in chapter.topics)
    body = [part for chapter in chapters for part in chapter.sections.values()]
    exhibits = [("verdicts", verdicts), *(exhibit for part in body for exhibit in part)]
    tables = {name: table for name, table in exhibits if isinstance(table, Table)}
    for name, table in tables.items():
        write_atomically(out / "tables" / f"{name}.csv", export.as_csv(table))
        write_atomically(out / "tables" / f"{name}.tex", export.as_latex(table))
    write_atomically(out / "tables.rst", "\n".join(map(export.as_rst, tables.values())))
    for chapter in chapters:
        for name, figure in chapter.pictures.items():
            write_atomically(out / f"{name}.png", canvas.png(figure))
    write_atomically(out / "index.html", render(chapters, subject))
    return verdicts


def render(chapters: list[Chapter], subject: str) -> str:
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
    return environment.get_template("page.html").render(chapters=chapters, subject=subject)


def _tally(topics: list[Topic]) -> dict[Verdict, int]:
    found = Counter(finding.verdict for topic in topics for finding in topic.findings)
    return {verdict: found[verdict] for verdict in Verdict if found[verdict]}


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
