"""How each system is searched, and then trained. A twin has its original's budget."""

from collections.abc import Iterable, Mapping
from typing import Any

from theano_cwrnn.corpus import Corpus, load_corpus
from theano_cwrnn.lab.experiment import Plan, Row
from theano_cwrnn.lab.search import fresh_seeds
from theano_cwrnn.lab.trials.records import Runs, best_on_validation
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.models import MODELS
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.cited.published import FIGURES

Changes = dict[str, Any]

SEARCH_EPOCHS, SEEDS, SLOW_SEEDS = 10, 5, 3
DEFAULT = "default"  # the row of our own tagger

# A row is named after its model, but the thesis has a row of its own by this model's name.
_MODEL_OF = {"clocked-hybrid": "hybrid-cwrnn"}
#: The twin of each system that has a recurrent matrix.
TWINS = {m: f"clocked-{m}" for m in FIGURES if f"clocked-{m}" in {*MODELS, *_MODEL_OF}}
ORIGINALS = {twin: model for model, twin in TWINS.items()}
SYSTEMS = [*FIGURES, *ORIGINALS]


def _either(first: Iterable[Changes], second: list[Changes]) -> list[Changes]:
    return [one | other for one in first for other in second]


def _each(option: str, *values: Any) -> list[Changes]:
    return [{option: value} for value in values]


_EMBEDDINGS = _each("embedding", 50, 100)
# The paper has U(-1, 1). The authors' code has a fifth of that, and embeddings of unit length.
_MESNIL = _either([{}, {"first_range": 0.2, "reading": "unit-embeddings"}], _each("lr", 0.05, 0.1))
_YAO = _either([{"window": 3}, {"window": 5, "ahead": True}], _each("lr", 0.001, 0.003))
_KURATA = [
    {},
    {"embedding": 50, "lr": 0.003},
    {"embedding": 50, "window": 5, "lr": 0.003},
    {"embedding": 75, "hidden": 150, "lr": 0.003},
]
_XU = [{}, *({"reading": "summed-loss", "batch": size} for size in (2, 4, 16))]
_VU = _either(_EMBEDDINGS, _each("lr", 0.01, 0.02))
_LINEAR = _either(_each("window", 5, 9), _each("lr", 0.05, 0.2))

#: Four settings for what a paper leaves open, as changes to the model's defaults.
CANDIDATES: dict[str, list[Changes]] = {
    "yao-rnn": _either(_each("lr", 0.02, 0.05), _each("first_range", 0.0, 0.2)),
    "cnn-crf": _XU,
    "mesnil-bi-rnn": _MESNIL,
    "yao-lstm": _YAO,
    "rnn-sop": _either(_EMBEDDINGS, _each("lr", 0.02, 0.05)),
    "k-san": _either(_each("window", 1, 3), _each("hidden", 50, 100)),
    "hybrid": _MESNIL,
    "yao-deep-lstm": _YAO,
    "rnn-em": _either(_EMBEDDINGS, _each("first_range", 0.0, 0.2)),
    "encoder-labeler": _KURATA,
    "cnn-tricrf": _XU,
    "r-birnn": _VU,
    "rsvm": _either(_EMBEDDINGS, _each("lr", 0.05, 0.1)),
    "bi-cnn": _VU,
    "deep-encoder-labeler": _KURATA,
    "linear-crf": _LINEAR,
    "svm": _LINEAR,
}
#: These leave only the number of epochs open, which one full run on validation decides.
EPOCHS_OPEN = ("attention", "joint-attention")
#: These papers train on all 4,978 sentences for a set number of epochs, and keep the last.
ALL_DATA = ("rnn-em", "r-birnn", "r-birnn-vote", "rsvm", "bi-cnn", *EPOCHS_OPEN)
#: A run of these, or of their twins, takes minutes. The study gives them fewer seeds.
SLOW = ("mesnil-bi-rnn", "hybrid", "k-san", "cnn-tricrf", "deep-encoder-labeler", *EPOCHS_OPEN)


def by_paper(row: str) -> Settings:
    return Settings(_MODEL_OF.get(row, row), "paper")


def title(row: str) -> str:
    """Of a system, a twin, one of the thesis's models or the default tagger."""
    if row == DEFAULT:
        return "Our default tagger"
    return f"Clockwork {title(ORIGINALS[row])}" if row in ORIGINALS else MODELS[row].title


def search_plan(atis: Corpus, models: Iterable[str], trials: int | None = None) -> Plan:
    """Short runs that never see the test set. A vote takes the settings of its members."""
    plan = {}
    for model in dict.fromkeys(map(_searched_as, models)):
        base, original = by_paper(model), ORIGINALS.get(model, model)
        short = [base.replace(epochs=SEARCH_EPOCHS, **c) for c in CANDIDATES.get(original, [])]
        blind = corpus_for(base, atis).for_validation()
        plan[model] = [Trial(blind, settings) for settings in short[:trials] or [base]]
    return plan


def chosen(search: Runs, model: str) -> Settings:
    """The paper's settings, with what the search chose."""
    base, best = by_paper(model), best_on_validation(search[_searched_as(model)])
    original = ORIGINALS.get(model, model)
    searched = {name for changes in CANDIDATES.get(_searched_as(original), []) for name in changes}
    changes = {name: getattr(best.settings, name) for name in searched}
    if original in EPOCHS_OPEN:
        changes["epochs"] = best.best_epoch
    return base.replace(refit=original in ALL_DATA, **changes)


def seeds_plan(atis: Corpus, rows: Mapping[Row, Settings], seeds: int) -> dict[Row, list[Trial]]:
    """`Experiment.repeat`, with the intents for those that learn them."""
    return {
        name: [Trial(corpus_for(row, atis), seeded) for seeded in fresh_seeds(row, seeds)]
        for name, row in rows.items()
    }


def corpus_for(settings: Settings, atis: Corpus) -> Corpus:
    is_joint = settings.recipe == "paper" and settings.intent_weight
    return load_corpus("atis-intents", fold=atis.fold or 0) if is_joint else atis


def _searched_as(model: str) -> str:
    return model.removesuffix("-vote")
