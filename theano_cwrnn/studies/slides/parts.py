"""The slides' parts of ``make study``."""

from collections.abc import Sequence

from theano_cwrnn.corpus import Corpus, load_corpus
from theano_cwrnn.lab.experiment import Experiment, GroupedPlan
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.study import Part
from theano_cwrnn.lab.timing import keep_epoch_times
from theano_cwrnn.studies.slides import plan

SEEDS = 5
GATED_SEARCH, CLOCKWORK_SEARCH = plan.SEARCH_PARTS
GATED_SEEDS, REFIT_SEEDS, CLOCKWORK_SEEDS = plan.SEEDS_PARTS


def _search(models: Sequence[str]) -> Part:
    return Part(lambda experiment, _: plan.search_plan(_corpora(experiment), models))


def _seeds(models: Sequence[str], search: str) -> Part:
    def seeds(experiment: Experiment, results: Results) -> GroupedPlan:
        results.require(search)
        return plan.seeds_plan(_corpora(experiment), models, results.read_grouped(search), SEEDS)

    return Part(seeds, paired=True)


def _refit(experiment: Experiment, results: Results) -> GroupedPlan:
    results.require(GATED_SEARCH)
    return plan.refit_plan(experiment.corpus, results.read_grouped(GATED_SEARCH), SEEDS)


def _speed(experiment: Experiment, results: Results) -> None:
    rows = [plan.RECIPE.replace(model=model) for model in plan.ORDER + plan.CLOCKWORK]
    keep_epoch_times(experiment, results, plan.SPEED_PART, rows)


def _corpora(experiment: Experiment) -> list[Corpus]:
    return [experiment.corpus, load_corpus(plan.FLIGHTS)]


PARTS = {
    GATED_SEARCH: _search(plan.ORDER),
    GATED_SEEDS: _seeds(plan.ORDER, GATED_SEARCH),
    REFIT_SEEDS: Part(_refit, paired=True),
    CLOCKWORK_SEARCH: _search(plan.CLOCKWORK),
    CLOCKWORK_SEEDS: _seeds(plan.CLOCKWORK, CLOCKWORK_SEARCH),
    plan.SPEED_PART: Part(measure=_speed),
}
