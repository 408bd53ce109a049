"""The paired test on a study's records."""

from collections.abc import Iterable, Sequence

import numpy as np

from theano_cwrnn.lab.statistics.significance import Effect, corrected, paired_test
from theano_cwrnn.lab.statistics.variation import Chunks
from theano_cwrnn.lab.trials.records import Record, Runs

Pair = tuple[str, str]


def chunks_of(records: Sequence[Record]) -> Chunks:
    """The counts of those runs that have them."""
    return np.array([record.counts for record in records if record.chunks])


def compare_pairs(runs: Runs, pairs: Iterable[Pair]) -> dict[Pair, Effect]:
    """Those pairs that have run, corrected as one family."""
    chunks = {row: found for row in runs if len(found := chunks_of(runs[row]))}
    ready = [(a, b) for a, b in pairs if a in chunks and b in chunks]
    return corrected({(a, b): paired_test(chunks[a], chunks[b]) for a, b in ready})
