"""Adds blocks of tag ids up into a score, in memory that does not grow with their number."""

from collections.abc import Iterable

import numpy as np

from conlleval.chunks import ChunkMatcher
from conlleval.rules import LENIENT, STRICT, Rules, strict_rules
from conlleval.scores import Counts, Score, as_bytes
from conlleval.tags import BREAK, END, Ids, TagTable

Block = tuple[Ids, Ids]  # Gold and predicted ids, with BREAK between sentences.


class Tally:
    """Running counts under one set of rules."""

    def __init__(self, tags: TagTable, rules: Rules) -> None:
        self._tags = tags
        self._matcher = ChunkMatcher(tags, rules)
        self._last_gold = self._last_predicted = BREAK
        self._tokens = self._correct_tokens = 0
        self._by_type = np.zeros((3, 0), dtype=np.int64)

    def add(self, gold: Ids, predicted: Ids) -> None:
        is_token = gold > END
        self._tokens += int(np.count_nonzero(is_token))
        self._correct_tokens += int(np.count_nonzero(is_token & (gold == predicted)))

        gold = np.concatenate(([self._last_gold], gold))
        predicted = np.concatenate(([self._last_predicted], predicted))
        self._last_gold, self._last_predicted = gold[-1], predicted[-1]

        chunks = self._matcher.match(gold, predicted)
        found = (gold[chunks.correct], predicted[chunks.predicted], gold[chunks.gold])
        type_count = len(self._tags.type_ids)
        counts = np.stack([np.bincount(self._tags.types(ids), None, type_count) for ids in found])
        counts[:, : self._by_type.shape[1]] += self._by_type
        self._by_type = counts

    def finish(self) -> Score:
        end = np.array([END])
        self.add(end, end)
        by_type = dict(zip(self._tags.type_ids, map(Counts, *self._by_type.tolist()), strict=True))
        names = [name for name, counts in by_type.items() if counts.gold or counts.predicted]
        correct, predicted, gold = self._by_type.sum(axis=1).tolist()
        return Score(
            correct=correct,
            predicted=predicted,
            gold=gold,
            tokens=self._tokens,
            correct_tokens=self._correct_tokens,
            types={name: by_type[name] for name in sorted(names, key=as_bytes)},
        )


def score_blocks(blocks: Iterable[Block], tags: TagTable, rules: Rules = LENIENT) -> Score:
    tally = Tally(tags, rules)
    for gold, predicted in blocks:
        tally.add(gold, predicted)
    return tally.finish()


def score_blocks_strictly(blocks: Iterable[Block], tags: TagTable) -> Score:
    """Count only chunks that are well formed in the scheme of the gold tags."""
    # The scheme is certain only after the last gold tag, so count for every scheme until then.
    tallies = {rules: Tally(tags, rules) for rules in STRICT}
    gold_prefixes: set[str] = set()
    for gold, predicted in blocks:
        gold_prefixes |= tags.prefixes_used(gold)
        for tally in tallies.values():
            tally.add(gold, predicted)
    return tallies[strict_rules(gold_prefixes)].finish()
