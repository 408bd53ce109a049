"""``cwrnn reproduce``"""

import re
from typing import Annotated

from typer import Argument, Context

from theano_cwrnn.cli.script import run_script
from theano_cwrnn.errors import UserError
from theano_cwrnn.paths import shipped_folder

# What follows the name belongs to the experiment, --help included.
PASS_ON_OPTIONS = {"allow_extra_args": True, "allow_interspersed_args": False}

SCRIPTS = {
    re.sub(r"(?<=\d)_(?=\d)", ".", script.stem).replace("_", "-"): script
    for script in sorted(shipped_folder("experiments").glob("[a-z]*.py"))
    if script.stem != "study"  # It rewrites the committed results, so it is for a checkout.
}


def reproduce(
    context: Context,
    name: Annotated[str, Argument(metavar="NAME", help=f"One of {', '.join(SCRIPTS)}.")],
) -> None:
    """Run an experiment, or write the report. `cwrnn reproduce NAME --help` has its options."""
    if name.lower() not in SCRIPTS:
        raise UserError(f"There is no experiment '{name}'. Give one of: {', '.join(SCRIPTS)}.")
    run_script(SCRIPTS[name.lower()], context.args, f"{context.command_path} {name}")
