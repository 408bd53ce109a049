"""The check that every change of a default must pass."""

from theano_cwrnn.cli.conclusion import conclude_check
from theano_cwrnn.cli.script import Request, launch_experiment
from theano_cwrnn.extras import require
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.default import corpora


def reproduce(request: Request) -> None:
    """Validate the default beside CRFsuite on eight corpora. Fail if it loses or collapses."""
    require("pycrfsuite", "crfsuite", "This experiment")
    experiment, data = request.experiment, request.corpora(*corpora.CORPORA[1:])
    plan = corpora.plan(data, request.seeds, Settings(epochs=request.epochs))
    runs, peer = experiment.run(plan), corpora.peer_scores(data, experiment)
    table, faults = corpora.table(runs, peer), corpora.faults(runs, peer)
    conclude_check(experiment, plan, table, faults, crfsuite=peer)


if __name__ == "__main__":
    launch_experiment("corpora", reproduce, seeds=1, epochs=Settings().epochs)
