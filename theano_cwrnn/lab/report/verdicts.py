"""What a verdict is, and the rules that several claims share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from statistics import fmean

from theano_cwrnn.lab.statistics.significance import Effect
from theano_cwrnn.lab.statistics.variation import contenders, seed_margin
from theano_cwrnn.lab.table import NOTHING, Table, mean_and_sd


class Verdict(Enum):
    HOLDS = "holds"
    WITHIN_NOISE = "within noise"
    DOES_NOT_HOLD = "does not hold"
    NOT_RUN = "not run"


@dataclass(frozen=True)
class Finding:
    """A claim, and what the data make of it."""

    claim: str
    verdict: Verdict = Verdict.NOT_RUN
    measured: str = NOTHING


@dataclass(frozen=True)
class Topic:
    """Findings, and the rule by which they were judged."""

    title: str
    rule: str
    findings: Sequence[Finding]


def reaches(target: float, *, surely: float, perhaps: float) -> Verdict:
    """Whether a figure reaches a target as it stands, or only with the benefit of the doubt."""
    if surely >= target:
        return Verdict.HOLDS
    return Verdict.WITHIN_NOISE if perhaps >= target else Verdict.DOES_NOT_HOLD


def is_positive(effect: Effect) -> Verdict:
    """For a claim that A beats B."""
    if not effect.significant:
        return Verdict.WITHIN_NOISE
    return Verdict.HOLDS if effect.estimate > 0 else Verdict.DOES_NOT_HOLD


def all_of(verdicts: Iterable[Verdict]) -> Verdict:
    """A claim with several parts is as good as its worst."""
    return max(verdicts, key=list(Verdict).index)


def summary_of_scores(scores: Sequence[Finding], corpus: str) -> str:
    """One sentence on the verdicts of a publication's scores."""
    wordings = {
        Verdict.HOLDS: ("holds", "hold"),
        Verdict.WITHIN_NOISE: ("is within noise", "are within noise"),
        Verdict.DOES_NOT_HOLD: ("does not hold", "do not hold"),
        Verdict.NOT_RUN: ("was not run", "were not run"),
    }
    counts = Counter(score.verdict for score in scores)
    *others, last = (
        f"{counts[verdict] or 'none'} {words[counts[verdict] > 1]}"
        for verdict, words in wordings.items()
        if counts[verdict] or (verdict is Verdict.HOLDS and counts[Verdict.NOT_RUN] < len(scores))
    )
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"Of the {len(scores)} published {corpus} scores, {listed}."


def verdict_table(topics: Iterable[Topic]) -> Table:
    """Every finding, a row each."""
    rows = [[f.claim, f.verdict.value, f.measured] for topic in topics for f in topic.findings]
    return Table("What reproduces", ["Claim", "Verdict", "Measured"], rows)


def within_reach(target: float, scores: Sequence[float], spread: Sequence[float]) -> Verdict:
    """Whether the mean reaches a target, or one more seed might, given the seeds in ``spread``."""
    lucky_seed = fmean(contenders(scores)) + seed_margin(contenders(spread))
    return reaches(target, surely=fmean(scores), perhaps=lucky_seed)


def against(cited: float, scores: Sequence[float]) -> str:
    """Such as "94.10 ± 0.21 (-1.13)"."""
    return f"{mean_and_sd(scores)} ({fmean(scores) - cited:+.2f})"
