"""What ``cwrnn train`` says of a run."""

from collections.abc import Iterator

from theano_cwrnn.corpus.splits import repeating
from theano_cwrnn.corpus.text_files import counted
from theano_cwrnn.training.loop import FEWEST_ANSWERS
from theano_cwrnn.training.progress import Epoch
from theano_cwrnn.training.runs import Run


def opening(run: Run) -> str:
    """The model and its data."""
    kept, valid = run.trainer.kept, len(run.corpus.valid)
    if kept is not run.trainer.learner:
        validation = f". To give a score, a second model trains without {valid:,} of them."
    else:
        validation = f", {valid:,} {'of them also ' * run.settings.refit}to validate."
    return (
        f"{run.settings.row.title}, {kept.network.parameter_count:,} parameters, on "
        f"{run.corpus.title}: {counted(len(kept.sentences), 'sentence')}{validation}"
    )


def epoch_line(run: Run, epoch: Epoch) -> str:
    """An epoch that has just ended."""
    return (
        f"epoch {epoch.epoch:3}  loss {epoch.loss:.4f}  {_scores(run, epoch, '6.2f')}"
        f"  {epoch.seconds:.1f} s{'  kept' if epoch is run.progress.best else ''}"
    )


def closing(run: Run) -> str:
    """The epoch that was saved."""
    best = run.progress.best
    scores = _scores(run, best, ".2f")
    return f"Saved epoch {best.epoch} in {run.folder}: {scores}, {run.corpus.title}."


def caveats(run: Run) -> Iterator[str]:
    """Why the closing score may mislead."""
    corpus, progress, answers = run.corpus, run.progress, run.trainer.valid.answers
    if run.settings.refit or corpus.train == corpus.valid:
        yield "It was trained on its validation sentences too, so that score flatters it."
        return
    if repeats := len(repeating(corpus.valid, corpus.train)):
        yield f"Validation repeats {counted(repeats, 'training sentence')}, so the score flatters."
    if answers < FEWEST_ANSWERS:
        yield (
            f"Validation has {counted(answers, 'answer')} to get right. That is too few to "
            "choose an epoch or to trust the score, so the last epoch was saved."
        )
    elif progress.collapsed:
        yield (
            f"Training collapsed after that epoch, to {progress.history[-1].valid_score:.2f}. "
            f"A --lr below {run.settings.lr:g} should give a better model."
        )


def _scores(run: Run, epoch: Epoch, form: str) -> str:
    scores = [f"F1 {epoch.valid_f1:{form}}"] if run.trainer.valid.chunks else []
    if epoch.valid_intent_accuracy is not None:
        scores.append(f"intent accuracy {epoch.valid_intent_accuracy:{form}}")
    return f"validation {', '.join(scores)}" if scores else "nothing to validate on"
