"""Who is trained on what, and the noisy copies of the test sentences that each is scored on."""

from collections.abc import Mapping
from dataclasses import replace

from theano_cwrnn.corpus import Corpus, Vocabulary
from theano_cwrnn.corpus.noise.kinds import KINDS, Noise
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.lab.experiment import GroupedPlan
from theano_cwrnn.lab.keys import Key
from theano_cwrnn.lab.search import fresh_seeds
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.noise.unseen import unseen_tests

SPOKEN_CORPUS, TYPED_CORPUS = "atis-recognised", "snips"
CLOCKWORK, ELMAN, BI_GRU = "CW-RNN", "Elman", "Bi-GRU"
QUIET, DEFAULT, SPOKEN, HEARD = "Default, no noise", "Default", "Spoken", "Spoken and heard"
RECOGNISED = "recognised"
MULTIPLES = (0.5, 1, 2)  # of a kind's usual rate


def noises(kind: str) -> list[Noise]:
    """Three rates, of which the highest is at most 1."""
    usual = min(KINDS[kind].usual_rate, 1 / max(MULTIPLES))
    return [Noise(kind, usual * multiple) for multiple in MULTIPLES]


def clean(corpus: Corpus) -> Corpus:
    """Only what was said. So no epoch is chosen by a recogniser's output either."""
    train = tuple(sentence for sentence in corpus.train if not sentence.transcript)
    valid, test = (tuple(s.said for s in split) for split in (corpus.valid, corpus.test))
    vocabulary = Vocabulary.from_training(train)
    return replace(corpus, train=train, valid=valid, test=test, vocabulary=vocabulary)


def noisy_tests(corpus: Corpus) -> dict[str, Split]:
    said = clean(corpus).test
    tests = {str(noise): noise.added_to(said) for kind in KINDS for noise in noises(kind)}
    return tests | ({RECOGNISED: corpus.test} if said != corpus.test else {})


def curves_plan(corpus: Corpus, clockwork: Settings, seeds: int, most_epochs: int) -> GroupedPlan:
    """Elman's network has the CW-RNN's settings, so that only the clock differs."""
    rows = {
        CLOCKWORK: clockwork,
        ELMAN: clockwork.replace(model="elman"),
        BI_GRU: Settings("bi-gru", "slides"),
        QUIET: Settings(noise_rate=0.0),
        DEFAULT: Settings(),
        SPOKEN: Settings(spoken=True),
    }
    said, tests = clean(corpus), noisy_tests(corpus)
    plan = _plan(said, rows, tests, seeds, most_epochs)
    if RECOGNISED in tests:
        both = replace(corpus, test=said.test)
        plan |= _plan(both, {HEARD: rows[SPOKEN]}, tests, seeds, most_epochs)
    return plan


def unseen_plan(corpus: Corpus, seeds: int, most_epochs: int) -> GroupedPlan:
    rows = {QUIET: Settings(noise_rate=0.0), DEFAULT: Settings()}
    return _plan(corpus, rows, unseen_tests(corpus.test), seeds, most_epochs)


def _plan(
    corpus: Corpus,
    rows: Mapping[str, Settings],
    tests: Mapping[str, Split],
    seeds: int,
    most_epochs: int,
) -> dict[Key, list[Trial]]:
    return {
        Key(corpus.name, name): [
            Trial(corpus, seeded, other_tests=tests)
            for seeded in fresh_seeds(row.replace(epochs=min(row.epochs, most_epochs)), seeds)
        ]
        for name, row in rows.items()
    }
