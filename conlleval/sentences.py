"""Scoring of sentences that are already in memory, as labels or as label ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conlleval.chunks import ChunkFinder, ChunkMatcher, judge_gaps
from conlleval.errors import InputError
from conlleval.rules import LENIENT, strict_rules
from conlleval.scores import Counts, Score
from conlleval.tags import BREAK, Ids, TagTable
from conlleval.tally import Block, score_blocks, score_blocks_strictly

Labels = Sequence[str]
Integers = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Span:
    """A chunk over the tokens ``start:end``."""

    type: str
    start: int
    end: int


def spans(labels: Labels, *, strict: bool = False) -> list[Span]:
    """The chunks of one sentence. ``strict`` drops the ill-formed ones."""
    tags = TagTable()
    ids = np.array([BREAK, *_sentence_ids(labels, tags), BREAK])
    rules = strict_rules(tags.prefixes_used(ids)) if strict else LENIENT
    types, names = tags.types(ids), list(tags.type_ids)
    gaps = judge_gaps(tags.prefixes(ids), types, rules)
    # After the leading BREAK, gap i is the one before token i.
    ends = ChunkFinder().last_tags(gaps)
    all_starts = np.flatnonzero(gaps.starts)
    starts = all_starts[np.searchsorted(all_starts, ends) - 1]
    return [
        Span(names[types[end]], start, end)
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
    ]


def score(gold: Iterable[Labels], predicted: Iterable[Labels], *, strict: bool = False) -> Score:
    """Score sentences of labels. ``strict`` ignores chunks ill formed in the gold scheme."""
    tags = TagTable()
    blocks = [_encode(gold, predicted, tags)]
    return score_blocks_strictly(blocks, tags) if strict else score_blocks(blocks, tags)


def sentence_counts(gold: Iterable[Labels], predicted: Iterable[Labels]) -> NDArray[np.intp]:
    """Correct, predicted and gold chunks in each sentence, with shape (sentences, 3)."""
    tags = TagTable()
    gold_ids, predicted_ids = _encode(gold, predicted, tags)
    chunks = ChunkMatcher(tags, LENIENT).match(gold_ids, predicted_ids)
    breaks = np.flatnonzero(gold_ids == BREAK)
    return np.stack([np.diff(np.searchsorted(found, breaks)) for found in chunks], axis=1)


class Scorer:
    """Scores many predictions against one gold standard, without touching a string.

    Ids index ``labels``. They hold all sentences end to end, and ``lengths`` divides them.
    """

    def __init__(self, labels: Labels, gold_ids: Integers, lengths: Integers) -> None:
        self._tags = TagTable()
        self._tag_ids = np.array(_sentence_ids(labels, self._tags), dtype=np.intp)
        sentence_of_token = np.repeat(np.arange(len(lengths)), lengths)
        self._positions = np.arange(len(sentence_of_token)) + sentence_of_token + 1
        self._size = len(self._positions) + len(lengths) + 1
        self._gold = self._with_breaks(gold_ids)

    def f1(self, predicted_ids: Integers) -> float:
        """F1 in percent."""
        matcher = ChunkMatcher(self._tags, LENIENT)
        return Counts(*map(len, matcher.match(self._gold, self._with_breaks(predicted_ids)))).f1

    def _with_breaks(self, label_ids: Integers) -> Ids:
        if np.shape(label_ids) != self._positions.shape:
            raise InputError(
                f"the sentences have {len(self._positions)} tokens, "
                f"but the label ids have shape {np.shape(label_ids)}"
            )
        if len(label_ids) and not 0 <= np.min(label_ids) <= np.max(label_ids) < len(self._tag_ids):
            raise InputError(f"label ids must lie between 0 and {len(self._tag_ids) - 1}")
        ids = np.full(self._size, BREAK, dtype=np.intp)
        ids[self._positions] = self._tag_ids.take(label_ids)
        return ids


def _sentence_ids(labels: Labels, tags: TagTable) -> list[int]:
    if isinstance(labels, str):
        raise InputError(f"a sentence must be a list of labels, not the string {labels[:40]!r}")
    return [tags.id(label) for label in labels]


def _encode(gold: Iterable[Labels], predicted: Iterable[Labels], tags: TagTable) -> Block:
    """All sentences as ids, with a BREAK on either side of each."""
    gold_ids, predicted_ids = [BREAK], [BREAK]
    for number, (expected, actual) in enumerate(zip_longest(gold, predicted), start=1):
        try:
            _check_aligned(expected, actual)
            gold_ids += [*_sentence_ids(expected, tags), BREAK]
            predicted_ids += [*_sentence_ids(actual, tags), BREAK]
        except InputError as error:
            raise InputError(f"sentence {number}: {error}") from None
    return np.array(gold_ids), np.array(predicted_ids)


def _check_aligned(gold: Labels | None, predicted: Labels | None) -> None:
    if gold is None or predicted is None:
        raise InputError(f"missing from the {'gold' if gold is None else 'predicted'} sentences")
    if len(gold) != len(predicted) and not isinstance(gold, str):
        raise InputError(f"{len(gold)} gold labels but {len(predicted)} predicted")
