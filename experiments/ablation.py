"""What each part of the default recipe is worth."""

from dataclasses import replace

from theano_cwrnn.cli.conclusion import conclude
from theano_cwrnn.cli.script import Request, launch_experiment
from theano_cwrnn.studies.default import plan as tuned
from theano_cwrnn.studies.default.tables import ablation_table


def reproduce(request: Request) -> None:
    """Leave out each part in turn, and score on validation data only."""
    settings = replace(tuned.RECIPE, epochs=request.epochs)
    plan = tuned.ablation_plan(
        request.corpora(*tuned.ABLATION_CORPORA[1:]), request.seeds, settings
    )
    conclude(request.experiment, plan, ablation_table(request.experiment.run(plan)))


if __name__ == "__main__":
    launch_experiment("ablation", reproduce, seeds=1, epochs=tuned.RECIPE.epochs)
