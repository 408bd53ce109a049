"""The runs behind the slides of Vukotić et al. (2016). A key's group is its table's column."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product

from theano_cwrnn.corpus import Corpus
from theano_cwrnn.lab.experiment import GroupedPlan
from theano_cwrnn.lab.keys import Key
from theano_cwrnn.lab.search import fresh_seeds
from theano_cwrnn.lab.table import mean
from theano_cwrnn.lab.trials.records import GroupedRuns, Record, Runs, best_on_validation
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.models.slides import HISTORIES
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.slides import published

ATIS, REFIT, FLIGHTS, MEDIA = "atis", "atis refitted", "sgd-flights", "MEDIA"
ORDER = tuple(published.SCORES[ATIS])  # the worst first, as claimed
GATED_TWINS = {"cwrnn": "gru", "bi-cwrnn": "bi-gru", "dialog-bi-cwrnn": "dialog-bi-gru"}
CLOCKWORK = tuple(GATED_TWINS)

RECIPE = Settings(recipe="slides")
# Every model's whole budget, on every corpus: pairs of a window and a learning rate.
CANDIDATES = tuple(product((3, 7), (0.005, 0.015)))

SEARCH_PARTS = ("slides-search", "slides-clockwork-search")
SEEDS_PARTS = ("slides-seeds", "slides-refit", "slides-clockwork")
SPEED_PART = "slides-speed"

Columns = Mapping[str, Runs]


def search_plan(
    corpora: Iterable[Corpus],
    models: Sequence[str],
    epochs: int = RECIPE.epochs,
    trials: int = len(CANDIDATES),
) -> GroupedPlan:
    """The first candidates for each model. A dialog-aware one takes its plain twin's choice."""
    return {
        Key(corpus.name, model): [
            Trial(corpus, RECIPE.replace(model=model, window=window, lr=lr, epochs=epochs))
            for window, lr in CANDIDATES[:trials]
        ]
        for corpus, model in product(corpora, dict.fromkeys(map(plain_twin, models)))
    }


def seeds_plan(
    corpora: Iterable[Corpus],
    models: Sequence[str],
    search: GroupedRuns,
    seeds: int,
    epochs: int = RECIPE.epochs,
) -> GroupedPlan:
    """Fresh seeds at the search's choice, with every history where the system speaks too."""
    plan = {}
    for corpus, model in product(corpora, models):
        best = best_on_validation(search[Key(corpus.name, plain_twin(model))]).settings
        chosen = best.replace(model=model, epochs=epochs)
        rows = {model: chosen}
        if chosen.has("history") and any(s.turn and s.turn.prompt for s in corpus.train):
            rows = {with_history(model, kind): chosen.replace(history=kind) for kind in HISTORIES}
        for row, settings in rows.items():
            trials = [Trial(corpus, seeded) for seeded in fresh_seeds(settings, seeds)]
            plan[Key(corpus.name, row)] = trials
    return plan


def refit_plan(
    atis: Corpus, search: GroupedRuns, seeds: int, epochs: int = RECIPE.epochs
) -> GroupedPlan:
    """The six rows again, trained on the validation sentences too, as the slides' were."""
    return {
        Key(REFIT, key.name): [
            replace(trial, settings=trial.settings.replace(refit=True)) for trial in trials
        ]
        for key, trials in seeds_plan([atis], ORDER, search, seeds, epochs).items()
    }


def plain_twin(model: str) -> str:
    """The same network with no dialog awareness."""
    return model.removeprefix("dialog-")


def with_history(model: str, kind: str) -> str:
    """The name of a dialog-aware model's row, where several histories are tried."""
    return f"{model}, {kind}"


def by_model(rows: Runs) -> Runs:
    """One row for each model: of its histories, the one with the best mean on validation."""
    models: dict[str, list[Sequence[Record]]] = {}
    for records in rows.values():
        models.setdefault(records[0].settings.model, []).append(records)
    return {
        model: max(histories, key=lambda runs: mean([r.valid_f1 for r in runs if r.finished]) or 0)
        for model, histories in models.items()
    }
