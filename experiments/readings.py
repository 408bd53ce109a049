"""Other ways to read the thesis."""

from theano_cwrnn.cli.conclusion import conclude
from theano_cwrnn.cli.script import Request, launch_experiment
from theano_cwrnn.studies.thesis.readings import MODELS_READ, alternatives
from theano_cwrnn.studies.thesis.tables import readings_table


def reproduce(request: Request) -> None:
    """Train each reading of the thesis, and rank them on validation."""
    experiment = request.experiment
    plan = experiment.repeat(alternatives(request.choose(MODELS_READ)), request.seeds)
    conclude(experiment, plan, readings_table(experiment.run(plan)))


if __name__ == "__main__":
    launch_experiment("readings", reproduce)
