"""Table 5.9 of the thesis."""

from theano_cwrnn.cli.conclusion import conclude
from theano_cwrnn.cli.script import Request, launch_experiment
from theano_cwrnn.studies.thesis import published
from theano_cwrnn.studies.thesis.tables import table_5_9


def reproduce(request: Request) -> None:
    """Train the thesis's six models, and print our test F1 beside the published F1."""
    experiment = request.experiment
    plan = experiment.repeat(request.choose(published.TABLE_5_9), request.seeds)
    conclude(experiment, plan, table_5_9(experiment.run(plan)))


if __name__ == "__main__":
    launch_experiment("table-5.9", reproduce)
