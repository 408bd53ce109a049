"""The tuned recipe's parts of ``make study``."""

from collections.abc import Iterable

from theano_cwrnn.corpus import Corpus, load_corpus
from theano_cwrnn.files import write_json
from theano_cwrnn.lab.experiment import Experiment, Plan
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.study import Part
from theano_cwrnn.lab.timing import keep_epoch_times
from theano_cwrnn.studies.default import corpora, model_defaults, plan

SEEDS, SEEDS_AN_ABLATION, SEEDS_AN_ENSEMBLE, SEEDS_A_CORPUS = 5, 2, 3, 3


def _load(names: Iterable[str]) -> list[Corpus]:
    return list(map(load_corpus, names))


def _clockwork(experiment: Experiment, results: Results) -> Plan:
    return plan.clockwork_plan(experiment.corpus, results.read("tuned-clockwork-search"), SEEDS)


def _speed(experiment: Experiment, results: Results) -> None:
    clockwork = (records[0].settings for records in results.read("tuned-clockwork").values())
    keep_epoch_times(experiment, results, "tuned-speed", [plan.RECIPE, *clockwork])


def _peer(experiment: Experiment, results: Results) -> None:
    scores = corpora.peer_scores(_load(corpora.CORPORA), experiment)
    write_json(results.folder / corpora.PEER_FILE, scores)


PARTS = {
    "ablation": Part(
        lambda *_: plan.ablation_plan(_load(plan.ABLATION_CORPORA), SEEDS_AN_ABLATION)
    ),
    "ablation-small-parts": Part(lambda *_: plan.small_parts_plan(_load(plan.CORPORA), SEEDS)),
    "tuned": Part(lambda *_: plan.default_plan(_load(plan.CORPORA), SEEDS)),
    "tuned-ensemble": Part(lambda on, _: plan.ensemble_plan(on.corpus, SEEDS_AN_ENSEMBLE)),
    "tuned-clockwork-search": Part(lambda on, _: plan.clockwork_search_plan(on.corpus)),
    "tuned-clockwork": Part(_clockwork),
    "tuned-speed": Part(measure=_speed),
    "corpora": Part(
        lambda *_: corpora.plan(_load(corpora.CORPORA), SEEDS_A_CORPUS, plan.RECIPE), _peer
    ),
    "defaults": Part(lambda on, _: model_defaults.plan(on.corpus, 1, model_defaults.EPOCHS)),
}
