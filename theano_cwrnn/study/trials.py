"""One trial: train, watch the test score from outside, and write it all down."""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from conlleval import Counts, sentence_counts
from theano_cwrnn import __version__
from theano_cwrnn.backend import LIBRARY
from theano_cwrnn.corpus import Corpus, Sentence
from theano_cwrnn.errors import DivergedError
from theano_cwrnn.settings import Settings
from theano_cwrnn.study.records import Record
from theano_cwrnn.tagger import Tagger
from theano_cwrnn.training.loop import Benchmark, Trainer
from theano_cwrnn.training.progress import Progress

MISTAKES_KEPT = 20


@dataclass(frozen=True)
class Trial:
    """It carries its corpus, so a worker needs no files."""

    corpus: Corpus
    settings: Settings

    @property
    def name(self) -> str:
        """Changes with anything that could change the result."""
        causes = [self.settings.to_dict(), self.corpus.fingerprint, LIBRARY, __version__]
        digest = hashlib.sha256(json.dumps(causes).encode()).hexdigest()[:12]
        return f"{self.settings.model}-seed{self.settings.seed}-{digest}"

    def failed(self, error: BaseException) -> "Outcome":
        """The outcome, had it raised this."""
        blank = Record(self.settings, self.corpus.title, LIBRARY)
        if isinstance(error, DivergedError):
            return Outcome(replace(blank, status="diverged", problem=str(error)))
        return Outcome(replace(blank, status="crashed", problem=f"{type(error).__name__}: {error}"))


@dataclass(frozen=True)
class Outcome:
    """A record, and the test predictions in conlleval's format."""

    record: Record
    predictions: str = ""


def run_trial(trial: Trial) -> Outcome:
    """Never raises: one bad trial must not stop the others."""
    try:
        return _train_and_observe(trial)
    except Exception as error:
        return trial.failed(error)


def _train_and_observe(trial: Trial) -> Outcome:
    corpus = trial.corpus
    trainer = Trainer(trial.settings, corpus.vocabulary, corpus.train, corpus.valid)
    trainer.compile()
    test = Benchmark(corpus.test, corpus.vocabulary)
    began, progress = time.perf_counter(), trainer.start()
    # The trainer is never handed the test split or these scores, and scoring changes nothing.
    observed = [trainer.score(progress, test) for _ in trainer.epochs(progress)]
    return conclude(trial, progress, observed, time.perf_counter() - began)


def conclude(trial: Trial, progress: Progress, observed: list[float], seconds: float) -> Outcome:
    """Write down a finished run."""
    corpus, history = trial.corpus, progress.history
    tagger = Tagger(trial.settings, corpus.vocabulary, progress.best_weights)
    record = Record(
        trial.settings,
        corpus.title,
        LIBRARY,
        parameters=tagger.network.parameter_count,
        seconds=round(seconds, 1),
        best_epoch=progress.best.epoch,
        valid_f1=progress.best.valid_f1,
        loss_curve=[float(f"{epoch.loss:.4g}") for epoch in history],
        valid_curve=[round(epoch.valid_f1, 2) for epoch in history],
    )
    if not corpus.test:
        return Outcome(record)
    gold = [sentence.labels for sentence in corpus.test]
    predicted = tagger.predict([sentence.words for sentence in corpus.test])
    counts = sentence_counts(gold, predicted)
    pairs = zip(chain(*gold), chain(*predicted), strict=True)
    mistakes = Counter(f"{right} {guess}" for right, guess in pairs if right != guess)
    record = replace(
        record,
        test_f1=Counts(*counts.sum(axis=0).tolist()).f1,
        test_curve=[round(f1, 2) for f1 in observed],
        chunks=" ".join(",".join(map(str, row)) for row in counts.tolist()),
        mistakes=dict(mistakes.most_common(MISTAKES_KEPT)),
    )
    return Outcome(record, as_columns(corpus.test, predicted))


def as_columns(sentences: Sequence[Sentence], predicted: Sequence[Sequence[str]]) -> str:
    """Word, gold label and predicted label, as ``conlleval`` reads them."""
    blocks = (
        zip(sentence.words, sentence.labels, labels, strict=True)
        for sentence, labels in zip(sentences, predicted, strict=True)
    )
    return "".join("".join(" ".join(row) + "\n" for row in block) + "\n" for block in blocks)
