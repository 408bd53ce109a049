"""The report, from the committed results."""

from pathlib import Path
from typing import Annotated

from typer import Option

from theano_cwrnn.cli.display import say, show
from theano_cwrnn.cli.script import committed_results, launch
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.results import Results


def main(
    out: Annotated[Path, Option(help="The folder to fill.")] = Path("runs/report"),
    results: Annotated[Path | None, Option(help="A study's records; else ours.")] = None,
) -> None:
    """Judge the thesis's and the slides' claims, on one HTML page. Nothing is trained."""
    if results and not results.is_dir():
        raise UserError(f"There is no folder {results}. Give one that `make study` has filled.")

    from theano_cwrnn.lab.report.page import write_report  # Matplotlib and SciPy are slow to import

    show(write_report(Results(results) if results else committed_results(), out))
    say(f"Wrote {out / 'index.html'}, and the tables as CSV and LaTeX in {out / 'tables'}.")


if __name__ == "__main__":
    launch(main)
