"""The options that the scripts in ``experiments/`` have in common."""

import runpy
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from inspect import signature
from pathlib import Path

import typer

from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import plain_errors, say
from theano_cwrnn.corpus import Corpus, load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.executors.placement import Placement
from theano_cwrnn.lab.experiment import Experiment
from theano_cwrnn.lab.results import Results
from theano_cwrnn.paths import shipped_folder
from theano_cwrnn.settings import THESIS, Settings

# The arguments and the name of the command that is running a script, if one is.
_caller: ContextVar[tuple[list[str], str]] = ContextVar("caller")


@dataclass(frozen=True)
class Request:
    """What the user asked of an experiment."""

    experiment: Experiment
    results: Results
    seeds: int
    epochs: int
    trials: int

    def corpora(self, *others: str) -> list[Corpus]:
        """ATIS with these named corpora, or whatever other data was asked for alone."""
        corpus = self.experiment.corpus
        return [corpus, *map(load_corpus, others if corpus.name == "atis" else ())]

    def choose(self, models: Iterable[str]) -> dict[str, Settings]:
        """The best settings on validation: of a new search, or with no trials the committed one."""
        bases = [Settings(model, "thesis", epochs=self.epochs) for model in models]
        if self.trials:
            return self.experiment.choose(bases, self.trials)
        chosen = self.results.chosen()
        return {base.model: replace(chosen[base.model], epochs=self.epochs) for base in bases}


def committed_results() -> Results:
    """Those of the checkout, or their copy in an installed package."""
    return Results(shipped_folder("results"))


def run_script(script: Path, arguments: list[str], command: str) -> None:
    """Run a script as Python would, under a command's name."""
    _caller.set((arguments, command))
    runpy.run_path(str(script), run_name="__main__")


def launch(main: Callable[..., None]) -> None:
    """Run a script whose options are this function's parameters."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    arguments, command = _caller.get((None, None))
    with plain_errors():
        app(arguments, prog_name=command)


def launch_experiment(
    name: str,
    body: Callable[..., None],
    seeds: int = 3,
    trials: int = 0,
    epochs: int = THESIS.epochs,
) -> None:
    """Run a script that has the usual options, with these defaults.

    ``body`` is given a `Request`. Its further parameters are options too.
    """

    def main(
        seeds: options.Seeds = seeds,
        epochs: options.Epochs = epochs,
        trials: options.Searched = trials,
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
        body(Request(experiment, committed_results(), seeds, epochs, trials), **own)

    usual, further = (list(signature(f).parameters.values()) for f in (main, body))
    options.declare(main, usual[:-1] + further[1:])
    main.__doc__ = body.__doc__
    launch(main)
