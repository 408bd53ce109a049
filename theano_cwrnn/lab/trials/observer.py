"""Training a trial while its test score is watched from outside."""

from collections import Counter
from dataclasses import replace
from itertools import chain

from conlleval import Counts, sentence_counts
from theano_cwrnn.backend.compiling import compiler_for
from theano_cwrnn.inference.evaluation import as_columns
from theano_cwrnn.lab.trials.trial import Outcome, Trial, other_f1s
from theano_cwrnn.network.compiled import Compiler
from theano_cwrnn.tagger import Tagger
from theano_cwrnn.training.loop import Trainer
from theano_cwrnn.training.progress import Progress
from theano_cwrnn.training.validation import ScoringSet

MISTAKES_KEPT = 20


def train_and_observe(trial: Trial, compiler: Compiler | None = None) -> Outcome:
    """Train, and note the test F1 after each epoch."""
    corpus, settings = trial.corpus, trial.settings
    compiler = compiler or compiler_for(trial.device)
    trainer = Trainer(
        settings,
        corpus.vocabulary,
        corpus.train,
        corpus.valid,
        compiler=compiler,
        embeddings=trial.vectors,
    )
    vocabulary = trainer.scored.vocabulary
    test = ScoringSet(corpus.test, vocabulary) if corpus.test else None
    progress = trainer.start()
    # The trainer is never handed the test split or these scores, and scoring changes nothing.
    observed = [trainer.score(progress, test).f1 for _ in trainer.epochs(progress) if test]
    tagger = Tagger(settings, vocabulary, progress.best_weights)
    return _write_down(trial, tagger, progress, observed)


def _write_down(trial: Trial, tagger: Tagger, progress: Progress, observed: list[float]) -> Outcome:
    corpus, history = trial.corpus, progress.history
    record = replace(
        trial.blank_record(),
        parameters=tagger.network.parameter_count,
        seconds=round(sum(epoch.seconds for epoch in history), 1),
        best_epoch=progress.best.epoch,
        valid_f1=progress.best.valid_f1,
        valid_intent_accuracy=progress.best.valid_intent_accuracy,
        valid_score=progress.best.valid_score,
        loss_curve=[float(f"{epoch.loss:.4g}") for epoch in history],
        valid_curve=[round(epoch.valid_f1, 2) for epoch in history],
        other_f1=other_f1s(trial.other_tests, tagger.score),
    )
    if not corpus.test:
        return Outcome(record)
    gold = [sentence.labels for sentence in corpus.test]
    predicted = tagger.predict([s.words for s in corpus.test], [s.turn for s in corpus.test])
    intents = tagger.score(corpus.test).intent_accuracy if tagger.vocabulary.intents else None
    counts = sentence_counts(gold, predicted)
    pairs = zip(chain(*gold), chain(*predicted), strict=True)
    mistakes = Counter(f"{right} {guess}" for right, guess in pairs if right != guess)
    record = replace(
        record,
        test_f1=Counts(*counts.sum(axis=0).tolist()).f1,
        intent_accuracy=intents,
        test_curve=[round(f1, 2) for f1 in observed],
        chunks=" ".join(",".join(map(str, row)) for row in counts.tolist()),
        mistakes=dict(mistakes.most_common(MISTAKES_KEPT)),
    )
    return Outcome(record, as_columns(corpus.test, predicted))
