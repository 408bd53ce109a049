"""The thesis's claims about size, speed and memory."""

from dataclasses import asdict, replace

from theano_cwrnn.cli.display import show, working
from theano_cwrnn.cli.script import Request, launch_experiment
from theano_cwrnn.corpus.cues import cue_corpus
from theano_cwrnn.settings import Settings
from theano_cwrnn.study.claims import CUE_KINDS, DISTANCES, Claims, CueScore, claim_tables
from theano_cwrnn.study.records import scores_on_test
from theano_cwrnn.study.space import fresh_seeds
from theano_cwrnn.study.trials import Trial

MODELS = ("cwrnn", "elman")


def reproduce(request: Request) -> None:
    """Count and time 1 to 8 modules, follow the gradient back, and train on a distant cue."""
    from theano_cwrnn.study.probes import gradient_by_distance, module_costs

    experiment = request.experiment
    with working("Timing 1 to 8 modules, and measuring gradients."):
        costs = module_costs(experiment.corpus, most=8, passes=5)
        gradients = {
            model: [
                gradient_by_distance(settings, max(DISTANCES))
                for settings in fresh_seeds(Settings(model), request.seeds)
            ]
            for model in MODELS
        }

    # No window, so that only the state can carry the cue. No patience either, since recall comes
    # all at once.
    small = Settings(window=1, embedding=16, hidden=64)
    small = replace(small, epochs=request.epochs, patience=request.epochs)
    tasks = {
        f"{model}, cue {distance} back{' on a tick' * aligned}": (model, aligned, distance)
        for aligned in (True, False)
        for model in MODELS
        for distance in DISTANCES
    }
    plan = {}
    for name, (model, aligned, distance) in tasks.items():
        corpus = cue_corpus(distance, CUE_KINDS, offsets=1 if aligned else max(small.periods))
        # The one word that matters has a share of the mean loss that falls with the distance.
        seeded = fresh_seeds(replace(small, model=model, lr=distance / 10), request.seeds)
        plan[name] = [Trial(corpus, settings) for settings in seeded]
    runs = experiment.run(plan)
    cues = [CueScore(*tasks[name], scores_on_test(runs[name])) for name in tasks]

    claims = Claims(costs, gradients, cues)
    claims.write(experiment.folder)
    *others, recall = claim_tables(claims)
    for table in others:
        show(table)
    experiment.conclude(plan, recall, claims=asdict(claims))


if __name__ == "__main__":
    launch_experiment("claims", reproduce)
