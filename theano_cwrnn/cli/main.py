"""The ``cwrnn`` command."""

import typer

from theano_cwrnn.cli.compare import compare
from theano_cwrnn.cli.display import plain_errors
from theano_cwrnn.cli.evaluate import evaluate
from theano_cwrnn.cli.search import search
from theano_cwrnn.cli.train import train

app = typer.Typer(
    help="Clockwork RNNs for slot filling.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in (train, evaluate, search, compare):
    app.command()(command)


def main() -> None:
    """Run the command line."""
    with plain_errors():
        app(prog_name="cwrnn")
