"""How the search and every experiment end."""

from collections.abc import Iterable
from typing import Any

from theano_cwrnn.cli.display import say, show
from theano_cwrnn.errors import UserError
from theano_cwrnn.files import write_json
from theano_cwrnn.lab.experiment import Experiment, Plan, refuse_crashes
from theano_cwrnn.lab.summary import summary
from theano_cwrnn.lab.table import Table
from theano_cwrnn.versions import versions


def conclude(experiment: Experiment, plan: Plan, table: Table, **extra: Any) -> None:
    """Print the table and write ``table.json``. A crash then fails the command."""
    runs = experiment.records(plan)
    paths = {name: list(map(experiment.ledger.predictions, row)) for name, row in plan.items()}
    present(experiment, table, summary(table, runs, paths) | {"versions": versions()} | extra)
    refuse_crashes(runs)


def conclude_check(
    experiment: Experiment, plan: Plan, table: Table, faults: Iterable[str], **extra: Any
) -> None:
    """`conclude`, and then fail if the check found faults."""
    faults = list(faults)
    conclude(experiment, plan, table, faults=faults, **extra)
    if faults:
        raise UserError("\n".join(["The check fails.", *faults]))
    say("The check passes.")


def present(experiment: Experiment, table: Table, content: dict[str, Any]) -> None:
    """Print a table, and write what is behind it."""
    path = experiment.folder / "table.json"
    write_json(path, {"experiment": experiment.name} | content)
    show(table)
    say(f"Wrote {path}.")
