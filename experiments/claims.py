"""The thesis's claims about size, speed and memory."""

from theano_cwrnn.cli.conclusion import conclude
from theano_cwrnn.cli.display import show
from theano_cwrnn.cli.script import Request, launch_experiment
from theano_cwrnn.errors import UserError
from theano_cwrnn.studies.thesis.claims import claim_tables
from theano_cwrnn.studies.thesis.recall import recall_plan


def reproduce(request: Request) -> None:
    """Count and time 1 to 8 modules, follow the gradient back, and train on a distant cue."""
    if request.trials:
        raise UserError("This experiment has no settings to search. Leave out TRIALS.")

    from theano_cwrnn.studies.thesis.probes import measure_claims  # imports the compiler

    experiment, plan = request.experiment, recall_plan(request.seeds, request.epochs)
    claims = measure_claims(experiment, plan, request.seeds)
    claims.write(experiment.folder)
    *others, recall = claim_tables(claims)
    for table in others:
        show(table)
    conclude(experiment, plan, recall, data="synthetic cues")


if __name__ == "__main__":
    launch_experiment("claims", reproduce)
