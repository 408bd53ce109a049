"""``cwrnn reproduce``"""

from typing import Annotated

from typer import Argument, Context

from theano_cwrnn.cli.report import report
from theano_cwrnn.cli.script import experiment_command, launch
from theano_cwrnn.errors import UserError
from theano_cwrnn.studies import all_experiments

# What follows the name belongs to the experiment, --help included.
PASS_ON_OPTIONS = {"allow_extra_args": True, "allow_interspersed_args": False}


def _names() -> list[str]:
    return sorted([*all_experiments(), "report"])


def reproduce(
    context: Context,
    name: Annotated[str, Argument(metavar="NAME", help=f"One of {', '.join(_names())}.")],
) -> None:
    """Run an experiment, or write the report. `cwrnn reproduce NAME --help` has its options."""
    if name.lower() not in _names():
        raise UserError(f"There is no experiment '{name}'. Give one of: {', '.join(_names())}.")
    main = report if name.lower() == "report" else experiment_command(name.lower())
    launch(main, context.args, f"{context.command_path} {name}")
