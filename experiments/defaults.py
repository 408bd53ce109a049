"""The check that no model's defaults are a trap."""

from theano_cwrnn.cli.conclusion import conclude_check
from theano_cwrnn.cli.script import Request, launch_experiment
from theano_cwrnn.studies.default import model_defaults


def reproduce(request: Request) -> None:
    """Validate every model under every recipe. Fail if one does not learn."""
    experiment = request.experiment
    plan = model_defaults.plan(experiment.corpus, request.seeds, request.epochs)
    runs = experiment.run(plan)
    conclude_check(experiment, plan, model_defaults.table(runs), model_defaults.faults(runs))


if __name__ == "__main__":
    launch_experiment("defaults", reproduce, seeds=1, epochs=model_defaults.EPOCHS)
