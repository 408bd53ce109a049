"""What happens between two neighbouring tags, in each tagging scheme."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from conlleval.tags import PREFIXES

OPENING = frozenset("BSU")
CLOSING = frozenset("ELSU")
MIDDLE = frozenset("IM")
INSIDE = OPENING | CLOSING | MIDDLE


class Gap(NamedTuple):
    """The verdict on the gap between two tags."""

    cuts: bool  # The chunk on the left stops here,
    ends: bool  # and it stops in a way that counts.
    starts: bool  # A chunk that counts begins on the right.


class Rules:
    """A verdict for every gap, tabulated so that whole arrays are judged by one look-up.

    A chunk is counted where it ends, or with ``counts_starts`` where it starts, ended or not.
    """

    def __init__(self, judge: Callable[[str, str, bool], Gap], *, counts_starts: bool = False):
        gaps = [judge(*case) for case in product(PREFIXES, PREFIXES, (False, True))]
        self.table = np.array(gaps).T.copy()
        self.counts_starts = counts_starts


def judge_gap(
    left: str,
    right: str,
    same_type: bool,
    *,
    first: frozenset[str] = INSIDE,
    last: frozenset[str] = INSIDE,
) -> Gap:
    """A chunk counts if its first prefix is in ``first`` and its last is in ``last``."""
    if same_type and left in INSIDE - CLOSING and right in INSIDE - OPENING:
        return Gap(cuts=False, ends=False, starts=False)
    return Gap(cuts=left in INSIDE, ends=left in last, starts=right in first)


LENIENT = Rules(judge_gap)
STRICT_BIO = Rules(partial(judge_gap, first=OPENING))
STRICT_IOE = Rules(partial(judge_gap, last=CLOSING))
STRICT_BIOES = Rules(partial(judge_gap, first=OPENING, last=CLOSING))
STRICT = (STRICT_BIO, STRICT_IOE, STRICT_BIOES)


def strict_rules(prefixes: set[str]) -> Rules:
    """The strict rules of the scheme that uses these prefixes."""
    if not prefixes & CLOSING:
        return STRICT_BIO
    return STRICT_BIOES if prefixes & OPENING else STRICT_IOE
