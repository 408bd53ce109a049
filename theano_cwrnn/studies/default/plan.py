"""The runs behind the default recipe. A key is a corpus and a variant.

Whatever chooses a setting is given a corpus with no test split, so it is never scored on one.
"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from theano_cwrnn.corpus import Corpus
from theano_cwrnn.lab.experiment import GroupedPlan, Plan
from theano_cwrnn.lab.keys import Key
from theano_cwrnn.lab.search import fresh_seeds
from theano_cwrnn.lab.trials.records import Runs, best_on_validation
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.thesis import published

RECIPE = Settings()
CORPORA = ("atis", "snips", "mit-restaurant")
ABLATION_CORPORA = (*CORPORA, "conll2000")  # the others have no capitals
DEFAULT, ENSEMBLE = "default", "ensemble of 5, refitted"

ABLATIONS: dict[str, dict[str, Any]] = {
    DEFAULT: {},
    "no CRF": {"crf": False},
    "no affixes or shape": {"spelling": False},
    "no sentence summary": {"summary": False},
    "no label parts": {"label_parts": False},
    "no dropout": {"dropout": 0.0},
    "no word dropout": {"word_dropout": 0.0},
    "no spelling dropout": {"spelling_dropout": 0.0},
    "no value swapping": {"swap_rate": 0.0},
    "no averaging": {"averaging": 0.0},
    "no intent head": {"intent_weight": 0.0},
    "batches of 64": {"batch": 64},
    "a Bi-LSTM": {"model": "bi-lstm"},
    "half the units": {"hidden": RECIPE.hidden // 2},
}
# A corpus's own validation split is too small to show such differences, so training lends it more.
ABLATION_SIZES, ABLATION_VALID = (200, 2000), 3000

# Most of the clockwork models read forwards only, so they need a window to see ahead.
CLOCKWORK = RECIPE.replace(window=7, embedding=48)
CLOCKS = ((200, (1, 2, 4, 8)), (240, (1, 2)), (256, (1, 1, 1, 2)))  # units and periods
CLOCKWORK_RATES = (0.0015, 0.004, 0.012)


def default_plan(corpora: Iterable[Corpus], seeds: int, settings: Settings = RECIPE) -> GroupedPlan:
    return {Key(c.name, DEFAULT): _seeded(c, settings, seeds) for c in corpora}


def ensemble_plan(corpus: Corpus, seeds: int) -> GroupedPlan:
    settings = RECIPE.replace(ensemble=5, refit=True)
    return {Key(corpus.name, ENSEMBLE): _seeded(corpus, settings, seeds)}


def ablation_plan(
    corpora: Iterable[Corpus],
    seeds: int,
    settings: Settings = RECIPE,
    variants: Iterable[str] = ABLATIONS,
    sizes: Iterable[int] = ABLATION_SIZES,
) -> GroupedPlan:
    """Each part left out in turn, from a small and a larger sample of each corpus."""
    samples = [_resplit(corpus, size) for corpus, size in product(corpora, sizes)]
    return {
        Key(f"{sample.name} {len(sample.train)}", name): _seeded(
            sample, settings.replace(**ABLATIONS[name]), seeds
        )
        for name, sample in product(variants, samples)
    }


def small_parts_plan(corpora: Iterable[Corpus], seeds: int) -> GroupedPlan:
    """A second look, at other sizes, at the parts that the ablation cannot tell from noise."""
    variants = (DEFAULT, "no sentence summary", "no label parts", "no spelling dropout")
    return ablation_plan(corpora, seeds, variants=variants, sizes=(500, 3500))


def clockwork_search_plan(corpus: Corpus) -> Plan:
    """Each clock at each rate, for each of the thesis's six models."""
    blind = corpus.for_validation()
    return {
        model: [
            Trial(blind, CLOCKWORK.replace(model=model, hidden=hidden, periods=periods, lr=lr))
            for (hidden, periods), lr in product(CLOCKS, CLOCKWORK_RATES)
        ]
        for model in published.TABLE_5_9
    }


def clockwork_plan(corpus: Corpus, search: Runs, seeds: int) -> Plan:
    chosen = {model: best_on_validation(trials).settings for model, trials in search.items()}
    return {model: _seeded(corpus, settings, seeds) for model, settings in chosen.items()}


def _seeded(corpus: Corpus, settings: Settings, seeds: int) -> Sequence[Trial]:
    return [Trial(corpus, seeded) for seeded in fresh_seeds(settings, seeds)]


def _resplit(corpus: Corpus, size: int) -> Corpus:
    draw = random.Random(0).random
    pool = tuple(sorted([*corpus.train, *corpus.valid], key=lambda _: draw()))
    size = min(size, len(corpus.train))
    return replace(corpus, train=pool[:size], valid=pool[size:][:ABLATION_VALID]).for_validation()
