"""``make study``, the only command that writes records to ``results/``."""

from typing import Annotated

from typer import Argument

from theano_cwrnn.backend.devices import CPU
from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import say
from theano_cwrnn.cli.script import committed_results
from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.executors.placement import Placement
from theano_cwrnn.lab.experiment import Experiment
from theano_cwrnn.studies import all_parts
from theano_cwrnn.versions import IS_THEANO

_PARTS = f"Some of {', '.join(all_parts())}. Else all that this backend runs."


def study(
    parts: Annotated[list[str] | None, Argument(help=_PARTS)] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    device: options.Device = "cpu",
) -> None:
    """Run the study, and replace the committed records part by part."""
    known = all_parts()
    possible = [name for name, part in known.items() if part.on_theano == IS_THEANO]
    for name in parts or []:
        if name not in known:
            raise UserError(f"There is no part '{name}'. Give some of: {', '.join(known)}.")
        if name not in possible:
            raise UserError(
                f"The part {name} runs only {'without' if IS_THEANO else 'with'} BACKEND=theano."
            )
    placement = Placement(jobs, scheduler, device)
    experiment = Experiment.open("study", load_corpus("atis"), None, placement, say)
    for name in parts or possible:
        command = f"make study PARTS={name}{' BACKEND=theano' if IS_THEANO else ''}"
        command += "" if placement.device == CPU else f" DEVICE={placement.device}"
        known[name].run(name, experiment, committed_results(), command)
