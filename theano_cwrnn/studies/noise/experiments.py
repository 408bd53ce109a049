"""``make reproduce-noise``"""

from dataclasses import replace

from theano_cwrnn.corpus import Corpus, load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.extras import require
from theano_cwrnn.files import write_atomically
from theano_cwrnn.lab.experiment import Experiment, GroupedPlan
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.study import Conclusion, Reproduction, Request
from theano_cwrnn.settings import THESIS
from theano_cwrnn.studies.default import crfsuite
from theano_cwrnn.studies.noise import plan
from theano_cwrnn.studies.thesis.parts import chosen

SEEDS = 5


def noise(request: Request) -> Conclusion:
    """Score five taggers against the rate of each kind of noise, and on a recogniser's output.

    Any --data but atis gets the rates alone.
    """
    from theano_cwrnn.lab.report.canvas import png  # Matplotlib is slow to import
    from theano_cwrnn.lab.report.verdicts import verdict_table
    from theano_cwrnn.studies.noise.findings import Findings

    if request.trials:
        raise UserError("This experiment has no settings to search. Leave out TRIALS.")
    require("pycrfsuite", "crfsuite", "This experiment")
    experiment = request.experiment
    trials = whole_plan(experiment, request.results, request.seeds, request.epochs)
    found = Findings.of(experiment.run(trials), peer := peer_scores(experiment))
    write_atomically(path := experiment.folder / "noise.png", png(found.figure()))
    experiment.say(f"Wrote {path}.")
    main, *others = found.tables().values()
    topic = found.topic()
    others.append(replace(verdict_table([topic]), title=topic.title))
    return Conclusion(trials, main, {"crfsuite": peer, "verdicts": [topic.to_dict()]}, others)


def whole_plan(experiment: Experiment, results: Results, seeds: int, epochs: int) -> GroupedPlan:
    corpus = _corpus(experiment)
    trials = dict(plan.curves_plan(corpus, chosen(results)["cwrnn"], seeds, epochs))
    if corpus is not experiment.corpus:
        trials |= plan.unseen_plan(load_corpus(plan.TYPED_CORPUS), seeds, epochs)
    return trials


def peer_scores(experiment: Experiment) -> dict[str, float]:
    corpus = _corpus(experiment)
    experiment.say("Scoring CRFsuite.")
    return crfsuite.scores_on(plan.clean(corpus), plan.noisy_tests(corpus), experiment.folder)


def _corpus(experiment: Experiment) -> Corpus:
    """The thesis's ATIS has neither digits nor rare words, so its text stands in for it."""
    is_usual = experiment.corpus.name == "atis"
    return load_corpus(plan.SPOKEN_CORPUS) if is_usual else experiment.corpus


EXPERIMENTS = {"noise": Reproduction(noise, THESIS.epochs, SEEDS)}
