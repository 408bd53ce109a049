"""The ``cwrnn`` command."""

import gc
from typing import Annotated

import typer

from theano_cwrnn import __version__
from theano_cwrnn.cli.compare import compare
from theano_cwrnn.cli.convert import convert
from theano_cwrnn.cli.crossvalidate import crossvalidate
from theano_cwrnn.cli.display import on_lack_of_memory, plain_errors
from theano_cwrnn.cli.evaluate import evaluate
from theano_cwrnn.cli.export import export
from theano_cwrnn.cli.inspect import inspect
from theano_cwrnn.cli.reproduce import PASS_ON_OPTIONS, reproduce
from theano_cwrnn.cli.search import search
from theano_cwrnn.cli.tag import tag
from theano_cwrnn.cli.train import train
from theano_cwrnn.versions import LIBRARY

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command()(on_lack_of_memory("Try a smaller --hidden, --embedding or --window.")(train))
for command in (tag, evaluate, export, crossvalidate, search, compare, inspect, convert):
    app.command()(command)
app.command(context_settings=PASS_ON_OPTIONS)(reproduce)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"theano-cwrnn {__version__}, on {LIBRARY}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version)] = False,
) -> None:
    """Clockwork RNNs for slot filling."""


def main() -> None:
    """Run the command line."""
    gc.set_threshold(100_000)  # importing a compiler makes many objects, and no garbage
    with plain_errors():
        app(prog_name="cwrnn")
