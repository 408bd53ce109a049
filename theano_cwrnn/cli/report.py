"""``cwrnn reproduce report``"""

from pathlib import Path
from typing import Annotated

from typer import Option

from theano_cwrnn.cli.display import say, show
from theano_cwrnn.cli.script import committed_results
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.results import Results
from theano_cwrnn.studies import write_report


def report(
    out: Annotated[Path, Option(help="The folder to fill.")] = Path("runs/report"),
    results: Annotated[Path | None, Option(help="A study's records; else ours.")] = None,
) -> None:
    """Judge the thesis's and the slides' claims, on one HTML page. Nothing is trained."""
    if results and not results.is_dir():
        raise UserError(f"There is no folder {results}. Give one that `make study` has filled.")
    show(write_report(Results(results) if results else committed_results(), out))
    say(f"Wrote {out / 'index.html'}, and the tables as CSV and LaTeX in {out / 'tables'}.")
