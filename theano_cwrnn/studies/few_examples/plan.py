"""What is trained on what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from theano_cwrnn.corpus import Corpus, load_corpus
from theano_cwrnn.corpus.datasets.clinc150 import out_of_scope_for_validation
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.few_examples import samples

CURVES, WHOLE, INTENTS, OUT_OF_SCOPE, ON_TEST = "curves", "whole", "intents", "out of scope", "test"
DEFAULT, WITH_LISTS, PRETRAINED, CRFSUITE = "Default", "With lists", "Pretrained", "CRFsuite"


@dataclass(frozen=True)
class Case:
    """One training, scored on the corpus's ``test``. That is validation data, but in `ON_TEST`."""

    question: str
    contender: str
    corpus: Corpus
    settings: Settings
    pretrained: str | None = None
    out_of_scope: Split = ()


def curves(
    corpora: Sequence[Corpus], seeds: int, settings: Settings, pretrained: str
) -> Iterator[Case]:
    """Each sample has a seed of its own, for its sentences and for the network."""
    for size, corpus, seed in product(samples.SIZES, corpora, range(seeds)):
        sample, seeded = samples.sample(corpus, size, seed), settings.replace(seed=seed)
        yield Case(CURVES, CRFSUITE, sample, seeded)
        yield Case(CURVES, DEFAULT, sample, seeded)
        yield Case(CURVES, PRETRAINED, sample, seeded, pretrained)
        if size == min(samples.SIZES):
            yield Case(CURVES, WITH_LISTS, samples.with_lists(sample, corpus), seeded)


def everything(seeds: int, settings: Settings, pretrained: str) -> Iterator[Case]:
    corpora = list(map(load_corpus, samples.CORPORA))
    snips, clinc, strays = corpora[0], load_corpus("clinc150"), out_of_scope_for_validation()
    yield from curves(corpora, seeds, settings, pretrained)
    for seed in range(seeds):
        seeded = settings.replace(seed=seed)
        few = samples.sample_by_intent(snips, samples.EXAMPLES_AN_INTENT, seed)
        yield Case(INTENTS, DEFAULT, few, seeded)
        yield Case(OUT_OF_SCOPE, PRETRAINED, _nine_tenths(clinc, seed), seeded, pretrained, strays)
        yield Case(ON_TEST, PRETRAINED, snips, seeded, pretrained)
        yield from (Case(WHOLE, DEFAULT, _nine_tenths(each, seed), seeded) for each in corpora)


def _nine_tenths(corpus: Corpus, seed: int) -> Corpus:
    """The other tenth only calibrates, which spares the second model."""
    return replace(samples.sample(corpus, None, seed), held_out=False)
