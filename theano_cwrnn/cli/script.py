"""An experiment as a command, for ``cwrnn reproduce`` and the scripts in ``experiments/``."""

from collections.abc import Callable
from inspect import signature

import typer

from theano_cwrnn.cli import options
from theano_cwrnn.cli.conclusion import conclude
from theano_cwrnn.cli.display import plain_errors, say
from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.executors.placement import Placement
from theano_cwrnn.lab.experiment import Experiment
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.study import Request
from theano_cwrnn.paths import shipped_folder
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies import all_experiments


def committed_results() -> Results:
    """Those of the checkout, or their copy in an installed package."""
    return Results(shipped_folder("results"))


def launch(
    main: Callable[..., None], arguments: list[str] | None = None, command: str | None = None
) -> None:
    """Run a function whose parameters are its options; by default, as this process's script."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    with plain_errors():
        app(arguments, prog_name=command)


def experiment_command(name: str) -> Callable[..., None]:
    """A registered experiment, with the usual options and its own."""
    reproduction = all_experiments()[name]

    def main(
        seeds: options.Seeds = reproduction.seeds,
        epochs: options.Epochs = reproduction.epochs,
        trials: options.Searched = 0,
        data: options.NamedCorpus = "atis",
        fold: options.Fold = 0,
        out: options.Out = None,
        jobs: options.Jobs = None,
        scheduler: options.Scheduler = None,
        device: options.Device = "cpu",
        **own: object,
    ) -> None:
        Settings(epochs=epochs)  # refuses a bad value before anything is fetched
        placement = Placement(jobs, scheduler, device)
        corpus = load_corpus(data, fold=fold)
        if not corpus.test:
            raise UserError(f"{data} has no test split. Give atis or demo.")
        named = {"seeds": seeds, "epochs": epochs, "trials": trials or None}
        experiment = Experiment.open(name, corpus, out, placement, say, **named)
        request = Request(experiment, committed_results(), seeds, epochs, trials)
        conclude(experiment, reproduction.run(request, **own))

    usual, further = (signature(f).parameters for f in (main, reproduction.run))
    options.declare(main, [*usual.values()][:-1] + [*further.values()][1:])
    main.__doc__ = reproduction.run.__doc__
    # One that reads the user's files needs every option that a reader's errors may advise.
    return options.with_reading(main) if "reading" in further else main
