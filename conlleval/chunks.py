"""The one chunking implementation: from tag ids to where chunks lie and which of them agree.

Gap ``i`` lies between tags ``i`` and ``i + 1``. Input may come in blocks cut anywhere, provided
that each block begins with the last tag of the block before it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conlleval.rules import Rules
from conlleval.tags import PREFIXES, Ids, TagTable

Mask = NDArray[np.bool_]


class Gaps(NamedTuple):
    """A ``rules.Gap`` for each gap of a block."""

    cuts: Mask
    ends: Mask
    starts: Mask


class Chunks(NamedTuple):
    """For each chunk, the position of one of its tags."""

    correct: Ids
    predicted: Ids
    gold: Ids


def judge_gaps(prefixes: Ids, types: Ids, rules: Rules) -> Gaps:
    cases = (prefixes[:-1] * len(PREFIXES) + prefixes[1:]) * 2 + (types[:-1] == types[1:])
    return Gaps(*rules.table.take(cases, axis=1))


class ChunkFinder:
    """Follows one sequence of chunks, remembering whether a block left one open."""

    def __init__(self) -> None:
        self._open = False

    def last_tags(self, gaps: Gaps) -> Ids:
        """Where each chunk that both started and ended properly has its last tag."""
        events = np.flatnonzero(gaps.starts | gaps.cuts)
        open_before = np.concatenate(([self._open], gaps.starts[events]))
        self._open = bool(open_before[-1])
        return events.compress(open_before[:-1] & gaps.ends[events])


class ChunkMatcher:
    """Finds the gold chunks, the predicted chunks and those that are both."""

    def __init__(self, tags: TagTable, rules: Rules) -> None:
        self._tags = tags
        self._rules = rules
        self._correct, self._predicted, self._gold = ChunkFinder(), ChunkFinder(), ChunkFinder()

    def match(self, gold_ids: Ids, predicted_ids: Ids) -> Chunks:
        gold_types, predicted_types = self._tags.types(gold_ids), self._tags.types(predicted_ids)
        gold = judge_gaps(self._tags.prefixes(gold_ids), gold_types, self._rules)
        predicted = judge_gaps(self._tags.prefixes(predicted_ids), predicted_types, self._rules)
        same_type = gold_types[1:] == predicted_types[1:]
        shared = Gaps(
            cuts=gold.cuts | predicted.cuts | ~same_type,
            ends=gold.ends & predicted.ends,
            starts=gold.starts & predicted.starts & same_type,
        )
        return Chunks(
            correct=self._correct.last_tags(shared),
            predicted=self._counted(self._predicted, predicted),
            gold=self._counted(self._gold, gold),
        )

    def _counted(self, finder: ChunkFinder, gaps: Gaps) -> Ids:
        if self._rules.counts_starts:
            return np.flatnonzero(gaps.starts) + 1
        return finder.last_tags(gaps)
