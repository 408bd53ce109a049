"""What ``cwrnn train`` says of a run."""

from collections.abc import Iterator
from pathlib import Path

from theano_cwrnn.corpus.splits import repeating
from theano_cwrnn.corpus.text_files import counted
from theano_cwrnn.training.choosing import FEWEST_ANSWERS, Epoch
from theano_cwrnn.training.job import Job


def opening(job: Job) -> str:
    """The model and its data."""
    saved, valid = job.trainer.saved, len(job.corpus.valid)
    if job.trainer.has_second_model:
        validation = f". To give a score, a second model trains without {valid:,} of them."
    else:
        validation = f", {valid:,} {'of them also ' * job.settings.refit}to validate."
    return (
        f"{job.settings.definition.title}, {saved.network.parameter_count:,} parameters, on "
        f"{job.corpus.title}: {counted(len(saved.sentences), 'sentence')}{validation}"
    )


def epoch_line(job: Job, epoch: Epoch) -> str:
    """An epoch that has just ended."""
    return (
        f"epoch {epoch.epoch:3}  loss {epoch.loss:.4f}  {_scores(job, epoch, '6.2f')}"
        f"  {epoch.seconds:.1f} s{'  kept' if epoch is job.progress.best else ''}"
    )


def closing(job: Job, folder: Path) -> str:
    """The epoch that was saved."""
    best = job.progress.best
    scores = _scores(job, best, ".2f")
    return f"Saved epoch {best.epoch} in {folder}: {scores}, {job.corpus.title}."


def caveats(job: Job) -> Iterator[str]:
    """Why the closing score may mislead."""
    corpus, progress, answers = job.corpus, job.progress, job.trainer.valid.answers
    if job.settings.refit or corpus.train == corpus.valid:
        yield "It was trained on its validation sentences too, so that score flatters it."
        return
    if repeats := len(repeating(job.trainer.valid_sentences, corpus.train)):
        yield f"Validation repeats {counted(repeats, 'training sentence')}, so the score flatters."
    if answers < FEWEST_ANSWERS:
        yield (
            f"Validation has {answers} slot values and intents in all. That is too few to "
            "choose an epoch or to trust the score, so the training loss chose it."
        )
    elif progress.collapsed:
        yield (
            f"Training collapsed after that epoch, to {progress.history[-1].valid_score:.2f}. "
            f"A --lr below {job.settings.lr:g} should give a better model."
        )


def _scores(job: Job, epoch: Epoch, form: str) -> str:
    scores = [f"F1 {epoch.valid_f1:{form}}"] if job.trainer.valid.chunks else []
    if epoch.valid_intent_accuracy is not None:
        scores.append(f"intent accuracy {epoch.valid_intent_accuracy:{form}}")
    return f"validation {', '.join(scores)}" if scores else "nothing to validate on"
