"""Figure 5.3 of the thesis."""

from theano_cwrnn.cli.conclusion import conclude, present
from theano_cwrnn.cli.display import say
from theano_cwrnn.cli.script import Request, launch_experiment
from theano_cwrnn.files import write_atomically
from theano_cwrnn.lab.experiment import Plan
from theano_cwrnn.lab.search import fresh_seeds
from theano_cwrnn.lab.summary import summary
from theano_cwrnn.lab.trials.records import Runs
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.thesis.claims import COMPARED

USUAL_TRIALS = 20


def committed_search(request: Request) -> Runs | None:
    """The committed trials, if they are what was asked for."""
    if request.trials or request.seeds > 1 or not request.results.has("search"):
        return None
    search = request.results.read("search")
    asked = request.experiment.corpus.title, request.epochs
    for model in COMPARED:
        if {(run.data, run.settings.epochs) for run in search.get(model, [])} != {asked}:
            return None
    return {model: search[model] for model in COMPARED}


def new_search(request: Request) -> Plan:
    """Each draw with its own seed, then with fresh ones up to the number asked for."""
    bases = [Settings(model, "thesis", epochs=request.epochs) for model in COMPARED]
    return {
        model: [
            Trial(draw.corpus, settings)
            for draw in draws
            for settings in [draw.settings, *fresh_seeds(draw.settings, request.seeds - 1)]
        ]
        for model, draws in request.experiment.search(bases, request.trials or USUAL_TRIALS).items()
    }


def reproduce(request: Request) -> None:
    """Draw F1 against each hyper-parameter, for the CW-RNN and Elman's network.

    It trains a search, unless the committed one is what the options ask for.
    """
    from theano_cwrnn.lab.report import canvas  # Matplotlib and SciPy are slow to import
    from theano_cwrnn.studies.thesis import figures

    from theano_cwrnn.studies.thesis.sensitivity import trends_table

    experiment, plan = request.experiment, None
    if search := committed_search(request):
        say("Drawing the committed search; nothing is trained. --trials N runs a new one.")
    else:
        plan = new_search(request)
        search = experiment.run(plan)
    picture, table = experiment.folder / "figure_5_3.png", trends_table(search)
    write_atomically(picture, canvas.png(figures.figure_5_3(search)))
    say(f"Wrote {picture}.")
    if plan:
        conclude(experiment, plan, table, committed=False)
        return
    present(experiment, table, summary(table, search, {}) | {"committed": True})


if __name__ == "__main__":
    launch_experiment("figure-5.3", reproduce, seeds=1)
