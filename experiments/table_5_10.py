"""Table 5.10 of the thesis."""

from theano_cwrnn.cli.conclusion import conclude
from theano_cwrnn.cli.script import Request, launch_experiment
from theano_cwrnn.errors import UserError
from theano_cwrnn.studies.thesis import published
from theano_cwrnn.studies.thesis.tables import table_5_10


def reproduce(request: Request) -> None:
    """Train the thesis's six models, and rank them among the published scores."""
    experiment = request.experiment
    if experiment.corpus.name != "atis":
        raise UserError("Table 5.10 ranks scores on ATIS, so it needs --data atis.")
    plan = experiment.repeat(request.choose(published.TABLE_5_9), request.seeds)
    conclude(experiment, plan, table_5_10(experiment.run(plan)))


if __name__ == "__main__":
    launch_experiment("table-5.10", reproduce)
