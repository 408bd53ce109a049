"""A run's progress as a file."""

from dataclasses import asdict
from pathlib import Path

from theano_cwrnn.backend import aligned
from theano_cwrnn.inference.model_file import Weights, damaged, read_weights, write_weights
from theano_cwrnn.training.choosing import Epoch
from theano_cwrnn.training.progress import Progress

BEST, REFIT = "best/", "refit/"


def write_checkpoint(path: Path, progress: Progress) -> None:
    """All but the choice of epoch, which the data decides."""
    parts = {"": progress.weights, BEST: progress.best_weights, REFIT: progress.refit_weights}
    weights = {prefix + name: part[name] for prefix, part in parts.items() for name in part}
    write_weights(path, weights, {"history": list(map(asdict, progress.history))})


def read_checkpoint(path: Path) -> Progress:
    """The inverse of `write_checkpoint`."""
    weights, header = read_weights(path)
    weights = {name: aligned(array) for name, array in weights.items()}

    def take(prefix: str) -> Weights:
        return {n.removeprefix(prefix): weights.pop(n) for n in [*weights] if n.startswith(prefix)}

    try:
        # Older releases scored an epoch by its F1 alone.
        history = [
            Epoch(**{"valid_intent_accuracy": None, "valid_score": epoch["valid_f1"]} | epoch)
            for epoch in header["history"]
        ]
    except (KeyError, TypeError):
        raise damaged(path) from None
    best, refit = take(BEST), take(REFIT)
    return Progress(weights, best, history, refit)
