"""Every case, as a row: what it measures and what is required of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks import commands, default_tagger, exported, limits, races
from benchmarks.races import OURS, Entrant, Entrants
from benchmarks.results import Figures
from benchmarks.scoring import scoring
from benchmarks.shapes import SHAPES
from theano_cwrnn.models import MODELS
from theano_cwrnn.models.clocks import doubling_periods
from theano_cwrnn.settings import THESIS, Settings

DEFAULT_TRAINING = "Default training, side by side on a core each"
DEFAULT_TAGGING = "The default tagger, from words to labels: time for a sentence"
TRAINING = "An epoch with validation"
CITED = "An epoch with validation, as each paper trains"
TAGGING = "Tagging"
SCORING = "Scoring"
LIMITS = "Scaling, memory and start-up"

CORPORA = {"atis": "ATIS", "snips": "SNIPS", "mit-restaurant": "MIT Restaurant"}
MOST_MODEL_MB = 10


@dataclass(frozen=True)
class Case:
    """The bounds are on a ratio to the fastest peer, or on a value of ours in ``unit``."""

    table: str
    name: str
    title: str
    measure: Callable[[], Figures] | None  # None if what it needs was not given
    at_least: float | None = None
    at_most: float | None = None
    unit: str = "×"


def all_cases(peers: str, theano: str, perl: Path | None, theano_all: bool) -> list[Case]:
    field = OURS | {"JAX": Entrant("jax_peer", peers), "PyTorch": Entrant("torch_peer", peers)}
    score = partial(scoring, perl, 1_000_000) if perl else None
    return [
        *_default_tagger(peers),
        *_training(field, field | {"Theano": Entrant("ours", theano)}, theano_all),
        *_cited(OURS | {"JAX": Entrant("jax_cited_peer", peers)}),
        *_tagging(field),
        Case(SCORING, "conlleval", "conlleval, a million lines", score, 3),
        *_limits(),
    ]


def _default_tagger(peers: str) -> Iterator[Case]:
    training = partial(Case, DEFAULT_TRAINING, unit=" s")
    for corpus, title in CORPORA.items():
        measure = partial(default_tagger.training, peers, corpus)
        yield training(f"train-{corpus}", title, measure, at_most=180 if corpus == "atis" else None)
        measure = partial(default_tagger.tagging, peers, corpus)
        yield Case(DEFAULT_TAGGING, f"predict-{corpus}", title, measure, at_least=1)
        measure = partial(default_tagger.tagging, peers, corpus, cores=2)
        yield Case(DEFAULT_TAGGING, f"predict-{corpus}-2", f"{title}, two cores", measure, 1)
    measure = partial(default_tagger.cold_training, "atis")
    yield training("train-atis-cold", "ATIS, alone with a cold cache", measure, at_most=180)


def _settings(model: str) -> Settings:
    return Settings(model, "thesis", hidden=100 if _is_gated(model) else 200)


def _is_gated(model: str) -> bool:
    return SHAPES[model].cell in ("lstm", "gru")


def _training(field: Entrants, with_theano: Entrants, theano_all: bool) -> Iterator[Case]:
    def case(
        name: str, title: str, settings: Settings, entrants: Entrants, corpus: str = "atis"
    ) -> Case:
        measure = partial(races.epoch, settings, entrants, corpus, sampled=name != "full-epoch")
        return Case(TRAINING, name, title, measure, 2 if settings.model == "cwrnn" else 1.5)

    cwrnn, jax = THESIS, field["JAX"]
    yield case("full-epoch", "CW-RNN, every sentence", cwrnn, OURS | {"JAX": jax})
    for model, shape in SHAPES.items():
        in_thesis = not (_is_gated(model) or shape.dialog_aware)
        on_theano = model == "cwrnn" or (theano_all and in_thesis)
        yield case(
            model, MODELS[model].title, _settings(model), with_theano if on_theano else field
        )
    smallest, largest = THESIS.replace(window=3), THESIS.replace(window=9, embedding=100)
    yield case("smallest", "CW-RNN, window 3", smallest, with_theano)
    yield case("largest", "CW-RNN, window 9, embedding 100", largest, with_theano)
    wide = THESIS.replace(hidden=800, periods=doubling_periods(8), lr=0.1)
    yield case("wide", "CW-RNN, 800 units, 8 modules", wide, with_theano)
    yield case("conll2000", "CW-RNN, CoNLL-2000", cwrnn, field, "conll2000")
    older = {"ours": Entrant("ours", jax.python), "JAX": jax}
    measure = partial(races.epoch, cwrnn, older, "atis", sampled=True)
    yield Case(TRAINING, "python-3.11", "CW-RNN, ours on Python 3.11", measure)


def _cited(field: Entrants) -> Iterator[Case]:
    for model in ("attention", "rnn-em", "cnn-crf"):
        measure = partial(races.epoch, Settings(model, "paper"), field, "atis", sampled=True)
        yield Case(CITED, model, MODELS[model].title, measure, 1.5)


def _tagging(field: Entrants) -> Iterator[Case]:
    kinds = [("tag", "a corpus", races.tagging), ("latency", "one sentence", races.latency)]
    for prefix, what, race in kinds:
        for model in ("cwrnn", "conv-cwrnn", "elman"):
            measure = partial(race, _settings(model), field)
            yield Case(TAGGING, f"{prefix}-{model}", f"{MODELS[model].title}, {what}", measure, 1.5)


def _limits() -> Iterator[Case]:
    case = partial(Case, LIMITS)
    yield case("two-trials", "Two trials on two cores, against one", limits.two_trials, 1.8)
    # "Does not grow" and "linear" are each given a tenth for noise.
    measure = partial(limits.vocabulary_growth, 100_000)
    yield case("vocabulary", "A step at 100,000 words, against 572", measure, at_most=1.1)
    measure = partial(limits.corpus_growth, 10)
    yield case("ten-times", "Ten times ATIS, against ATIS", measure, at_most=11)
    measure = partial(limits.long_sentence, 10_000)
    yield case("long-sentence", "Training on and tagging 10,000 words as one", measure, unit=" s")
    yield case(
        "memory", "Peak memory on ATIS, warm cache", limits.training_memory, at_most=600, unit=" MB"
    )
    title = "cwrnn tag's first line, warm cache"
    yield case("first-line", title, commands.first_line, at_most=2, unit=" s")
    title = "An exported package's first line, against that"
    yield case("exported-first-line", title, exported.first_line, at_most=0.5)
    title = "Its time for one sentence, against Tagger.tag's"
    yield case("exported-sentence", title, exported.one_sentence, at_most=2)
    title = "cwrnn tag's memory on a million lines, against a tenth"
    yield case("million-lines", title, partial(commands.streaming, 1_000_000), at_most=1.1)
    measure = partial(commands.reading, 1_000_000)
    yield case("million-tokens", "cwrnn inspect, a million tokens", measure, at_most=3, unit=" s")
    for name, form, end in (("json", "JSON with spans", ".jsonl"), ("rasa", "Rasa YAML", ".yml")):
        measure = partial(commands.reading_against_conll, end, 1_000_000)
        yield case(f"million-{name}", f"The same as {form}, against CoNLL", measure, at_most=1.5)
    for cache, start, seconds in (("warm", limits.warm_start, 3), ("cold", limits.cold_start, 30)):
        for model in ("cwrnn", "conv-cwrnn"):
            title = f"{MODELS[model].title}'s first step, {cache} cache"
            yield case(f"{cache}-{model}", title, partial(start, model), at_most=seconds, unit=" s")
