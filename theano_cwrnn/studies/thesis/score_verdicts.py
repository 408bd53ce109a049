"""Verdicts on what the thesis reports for ATIS."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from theano_cwrnn.corpus.text_files import counted
from theano_cwrnn.lab.report.verdicts import (
    Finding,
    Topic,
    Verdict,
    against,
    all_of,
    is_positive,
    reaches,
    within_reach,
)
from theano_cwrnn.lab.statistics.pairs import compare_pairs
from theano_cwrnn.lab.statistics.variation import (
    COLLAPSE,
    extrapolated_best,
)
from theano_cwrnn.lab.trials.records import only, scores_on_test
from theano_cwrnn.models import MODELS
from theano_cwrnn.studies.thesis import published
from theano_cwrnn.studies.thesis.claims import COMPARED
from theano_cwrnn.studies.thesis.evidence import MESNIL_TRIALS, Evidence
from theano_cwrnn.studies.thesis.readings import MODELS_READ
from theano_cwrnn.studies.thesis.sensitivity import HYPERPARAMETERS, trends

PUBLISHED_ORDER = sorted(published.TABLE_5_9, key=lambda model: -published.TABLE_5_9[model])


def score_topics(evidence: Evidence) -> list[Topic]:
    """In the order in which a reader would ask."""
    return [
        Topic(
            "The published scores (Tables 5.9 and 5.10)",
            "A score holds if our mean reaches it, and is within noise if one more seed might: it "
            f"lies in the 95% prediction interval of the seeds within {COLLAPSE} points of the "
            "best. Beating the cited models is judged likewise, against the best of those said to "
            "be beaten. The order holds if the paired test confirms every pair, and does not if "
            "it reverses any.",
            [*(score(evidence, m) for m in PUBLISHED_ORDER), order(evidence), rank(evidence)],
        ),
        Topic(
            "Clockwork against vanilla (Table 5.11)",
            "A gain holds if the paired test finds it, at p < 0.05 after Holm's correction, and "
            "does not if the test finds a loss.",
            gains(evidence),
        ),
        Topic(
            "What else could give Table 5.9?",
            "A model's best reading on validation is judged as a score is. Selection holds if "
            "some epoch of some trial reached each score, and is within noise if "
            f"{MESNIL_TRIALS} trials would be expected to.",
            [*(best_reading(evidence, model) for model in MODELS_READ), selection(evidence)],
        ),
        Topic(
            "The search (Figure 5.3)",
            "A significant rank correlation with F1 refutes the claim. Finding none cannot prove "
            "it, so it is then within noise. The correlation's p has Holm's correction and its "
            "interval has none, so the interval may exclude 0 while p is over 0.05.",
            [unpredictability(evidence)],
        ),
    ]


def score(evidence: Evidence, model: str) -> Finding:
    cited, scores = published.TABLE_5_9[model], evidence.scores(model)
    claim = f"{MODELS[model].title} scores {cited:.2f}"
    if len(scores) < 2:
        return Finding(claim)
    return Finding(claim, within_reach(cited, scores, scores), against(cited, scores))


def order(evidence: Evidence) -> Finding:
    claim = "The six variants rank in that order"
    if any(len(evidence.scores(model)) < 2 for model in PUBLISHED_ORDER):
        return Finding(claim)
    tests = compare_pairs(evidence.seeds, combinations(PUBLISHED_ORDER, 2))
    verdicts = [is_positive(test) for test in tests.values()]
    best = max(PUBLISHED_ORDER, key=lambda model: fmean(evidence.scores(model)))
    measured = (
        f"Of {len(verdicts)} pairs, {verdicts.count(Verdict.HOLDS)} confirmed and "
        f"{verdicts.count(Verdict.DOES_NOT_HOLD)} reversed; our best is {MODELS[best].title}"
    )
    return Finding(claim, all_of(verdicts), measured)


def rank(evidence: Evidence) -> Finding:
    model, others = PUBLISHED_ORDER[0], published.TABLE_5_10.values()
    beaten = [f1 for f1 in others if f1 < published.TABLE_5_9[model]]
    claim = f"{MODELS[model].title} beats {len(beaten)} of {len(others)} cited models"
    if len(scores := evidence.scores(model)) < 2:
        return Finding(claim)
    measured = f"Our mean beats {sum(f1 < fmean(scores) for f1 in others)} of them"
    return Finding(claim, within_reach(max(beaten), scores, scores), measured)


def gains(evidence: Evidence) -> list[Finding]:
    pairs = published.TWINS.items()
    tests, findings = compare_pairs(evidence.seeds, pairs), []
    for clockwork, vanilla in pairs:
        claim = f"{MODELS[clockwork].title} beats {MODELS[vanilla].title}"
        if min(len(evidence.scores(clockwork)), len(evidence.scores(vanilla))) < 2:
            findings.append(Finding(claim))
            continue
        gain = tests[clockwork, vanilla]
        cited = published.SCORES[clockwork] - published.SCORES[vanilla]
        findings.append(Finding(claim, is_positive(gain), f"{gain}; published {cited:+.2f}"))
    return findings


def best_reading(evidence: Evidence, model: str) -> Finding:
    cited = published.TABLE_5_9[model]
    claim = f"Some reading of {MODELS[model].title} scores {cited:.2f}"
    readings = only(evidence.readings, MODELS_READ[model])
    validation = {
        name: fmean(scores)
        for name, runs in readings.items()
        if (scores := [run.valid_f1 for run in runs if run.finished])
    }
    # A reading's two or three seeds say too little of the spread, so the model's own are used.
    spread = evidence.scores(model)
    if len(readings) < len(MODELS_READ[model]) or not validation or len(spread) < 2:
        return Finding(claim)
    best = max(validation, key=validation.__getitem__)
    scores = scores_on_test(readings[best])
    seeds = counted(len(scores), "seed")
    measured = f"{against(cited, scores)} over {seeds}, for the best of {len(readings)}: {best}"
    return Finding(claim, within_reach(cited, scores, spread), measured)


def selection(evidence: Evidence) -> Finding:
    claim = "Picking the best trial and epoch on test gives all six"
    if any(len(evidence.peaks(model)) < 2 for model in PUBLISHED_ORDER):
        return Finding(claim)
    verdicts = [by_selection(evidence.peaks(m), published.TABLE_5_9[m]) for m in PUBLISHED_ORDER]
    reached = verdicts.count(Verdict.HOLDS)
    expected = reached + verdicts.count(Verdict.WITHIN_NOISE)
    measured = (
        f"Our trials reach {reached or 'none'} of the {len(verdicts)} scores; {MESNIL_TRIALS} "
        f"trials would be expected to reach {expected or 'none'}"
    )
    return Finding(claim, all_of(verdicts), measured)


def by_selection(peaks: Sequence[float], cited: float) -> Verdict:
    """Whether choosing on the test set could give a published score."""
    return reaches(cited, surely=max(peaks), perhaps=extrapolated_best(peaks, MESNIL_TRIALS))


def unpredictability(evidence: Evidence) -> Finding:
    claim = "No hyper-parameter foretells F1"
    if not (found := trends(only(evidence.search, COMPARED))):
        return Finding(claim)
    (model, name), clearest = min(found.items(), key=lambda t: (t[1].p, -abs(t[1].estimate)))
    verdict = Verdict.DOES_NOT_HOLD if clearest.significant else Verdict.WITHIN_NOISE
    trend = f"{MODELS[model].title}'s {HYPERPARAMETERS[name].lower()}"
    return Finding(claim, verdict, f"Strongest correlation, {trend}: {clearest}")
