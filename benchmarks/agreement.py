"""A faster contender means nothing unless it computes the same thing."""

from collections.abc import Sequence

import numpy as np

from benchmarks.processes import BenchmarkError
from benchmarks.workload import Sentences

# Training in float32 is chaotic: rounding grows with every step, so only the first ones can agree.
COMPARED_SENTENCES = 5
LOSS_TOLERANCE = 1e-3
# Rounding may also tip a near tie between two labels.
LABEL_TOLERANCE = 0.002


def check_agreement(
    who: str, task: str, sentences: Sentences, theirs: Sequence[float], ours: Sequence[float]
) -> None:
    """Compare each word's loss after "train", or its label after any other task."""
    if len(theirs) != len(sentences.words) or not np.isfinite(theirs).all():
        raise BenchmarkError(f"{who} did not give a finite number for every word in {task}.")
    if task == "train":
        words = sentences.lengths[:COMPARED_SENTENCES].sum()
        gap = np.abs(np.subtract(theirs, ours))[:words].max()
        if not gap <= LOSS_TOLERANCE:
            raise BenchmarkError(f"{who}'s losses differ from ours by up to {gap:.2g}.")
    elif (share := np.not_equal(theirs, ours).mean()) > LABEL_TOLERANCE:
        raise BenchmarkError(f"{share:.1%} of {who}'s labels differ from ours.")
