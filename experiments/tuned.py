"""The default recipe's scores."""

from dataclasses import replace

from theano_cwrnn.cli.conclusion import conclude
from theano_cwrnn.cli.script import Request, launch_experiment
from theano_cwrnn.studies.default import plan as tuned
from theano_cwrnn.studies.default.tables import default_table


def reproduce(request: Request) -> None:
    """Train the default tagger on atis, snips and mit-restaurant, or on another --data alone."""
    settings = replace(tuned.RECIPE, epochs=request.epochs)
    plan = tuned.default_plan(request.corpora(*tuned.CORPORA[1:]), request.seeds, settings)
    conclude(request.experiment, plan, default_table(request.experiment.run(plan)))


if __name__ == "__main__":
    launch_experiment("tuned", reproduce, seeds=5, epochs=tuned.RECIPE.epochs)
