"""How unlike the training sentences a sentence is.

Its *frame* is its words with each span replaced by its slot, as in "from CITY to CITY". Its
*novelty* is the mean of two shares: of its words, and of its frame's neighbouring pairs, that
training never saw. Its *strangeness* is that or the share of new words, whichever is higher, since
nonsense that is taken for a value has a familiar frame.
"""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from theano_cwrnn.corpus.values.gazetteer import UNLISTED
from theano_cwrnn.corpus.vocabulary import Vocabulary
from theano_cwrnn.inference.encoding import Encoded

Chunk = tuple[str, int, int]

USUAL_SHARE = 0.95  # of the training sentences are never doubted for their strangeness
_STEEPNESS = 0.8  # below 1, so that even a sentence that is all new keeps some trust
_EDGE, _UNKNOWN, _LISTED = -1, -2, -3


class Novelty(NamedTuple):
    """Shares, from 0 to 1."""

    of_sentence: float
    strangeness: float
    of_spans: list[tuple[float, float]]  # of each one's words, and of the two pairs at its edges


@dataclass(frozen=True)
class Phrasings:
    """The pairs of training's frames, and the most strangeness that is ``usual`` for a new one."""

    pairs: bytes = field(repr=False)
    usual: float

    @classmethod
    def fit(cls, sentences: Iterable[tuple[Sequence[int], Sequence[Chunk]]]) -> "Phrasings":
        """From each sentence's `word_codes` and chunks. One that is repeated counts once."""
        distinct = list({tuple(words): spans for words, spans in sentences if words}.items())
        words = Counter(chain.from_iterable(set(own) for own, _ in distinct))
        pairs = Counter(chain.from_iterable(set(_pairs(*each)) for each in distinct))
        del pairs[None]
        shared = {pair for pair, count in pairs.items() if count > 1}
        left_out = [
            _novelty([w if words[w] > 1 else _UNKNOWN for w in own], spans, shared).strangeness
            for own, spans in distinct
        ]
        usual = float(np.quantile(left_out, USUAL_SHARE))
        return cls(
            np.array(sorted(pair for pair in pairs if pair is not None), "<i8").tobytes(), usual
        )

    def novelty(self, words: Sequence[int], spans: Sequence[Chunk]) -> Novelty:
        return _novelty(words, spans, self._known)

    def trust(self, strangeness: float, most_usual: float) -> float:
        """1 up to the usual strangeness, and then falling. That of a tiny corpus needs a limit."""
        usual = min(self.usual, most_usual)
        return min((1 - _STEEPNESS * strangeness) / (1 - _STEEPNESS * usual), 1) ** 2

    @cached_property
    def _known(self) -> frozenset[int]:
        return frozenset(np.frombuffer(self.pairs, "<i8").tolist())


def word_codes(sentences: Encoded, vocabulary: Vocabulary) -> list[Sequence[int]]:
    """Each word's id. An unknown word that is in a list of values is not new."""
    ids = sentences.columns["words"]
    stand_ins = np.array(_UNKNOWN)
    if vocabulary.gazetteer:
        listings = sentences.columns["features"][:, vocabulary.listing_column]
        stand_ins = np.where(listings == UNLISTED, _UNKNOWN, _LISTED)
    return sentences.cut(np.where(ids == vocabulary.unknown_id, stand_ins, ids).tolist())


def _novelty(words: Sequence[int], spans: Sequence[Chunk], known: Container[int | None]) -> Novelty:
    new, of_spans, shortened = [pair not in known for pair in _pairs(words, spans)], [], 0
    for _, start, end in spans:
        at = start - shortened
        of_spans.append(
            (words[start:end].count(_UNKNOWN) / (end - start), (new[at] + new[at + 1]) / 2)
        )
        shortened += end - start - 1
    new_words = words.count(_UNKNOWN) / len(words)
    novelty = (new_words + sum(new) / len(new)) / 2
    return Novelty(novelty, max(novelty, new_words), of_spans)


def _pairs(words: Sequence[int], spans: Sequence[Chunk]) -> list[int | None]:
    """Each as one number, or as None if it has an unknown word."""
    frame, done = [_EDGE], 0
    for slot, start, end in spans:
        frame += [*words[done:start], _LISTED - 1 - crc32(slot.encode()) // 4]
        done = end
    frame += [*words[done:], _EDGE]
    return [None if _UNKNOWN in pair else (pair[0] << 32) + pair[1] for pair in pairwise(frame)]
