"""Table 5.11 of the thesis."""

from dataclasses import asdict
from itertools import chain

from theano_cwrnn.cli.conclusion import conclude
from theano_cwrnn.cli.script import Request, launch_experiment
from theano_cwrnn.studies.thesis import published


def reproduce(request: Request) -> None:
    """Train three clockwork models and their vanilla twins, and test each pair."""
    from theano_cwrnn.lab.statistics.pairs import (  # SciPy is slow to import
        compare_pairs,
        table_5_11,
    )

    experiment, pairs = request.experiment, published.TWINS.items()
    plan = experiment.repeat(request.choose(chain(*pairs)), request.seeds)
    runs = experiment.run(plan)
    gains = [
        {"clockwork": clockwork, "vanilla": vanilla, **asdict(gain)}
        for (clockwork, vanilla), gain in compare_pairs(runs, pairs).items()
    ]
    conclude(experiment, plan, table_5_11(runs), gains=gains)


if __name__ == "__main__":
    launch_experiment("table-5.11", reproduce)
