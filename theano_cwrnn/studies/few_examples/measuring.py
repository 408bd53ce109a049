"""Training a case as a user would, and what is kept of it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from theano_cwrnn.files import blaming, write_json
from theano_cwrnn.inference.thresholds import Confidences, calibration_error
from theano_cwrnn.lab.experiment import Experiment
from theano_cwrnn.lab.results import RESTORE, Results
from theano_cwrnn.studies.default import crfsuite
from theano_cwrnn.studies.few_examples.plan import CRFSUITE, Case
from theano_cwrnn.versions import LIBRARY, commit

FILE = "few-examples.json"


@dataclass(frozen=True)
class Measure:
    """Percentages, and calibration errors from 0 to 1. ``raw`` is without calibration."""

    question: str
    contender: str
    corpus: str
    sentences: int
    fingerprint: str
    commit: str
    f1: float = 0
    intent_accuracy: float | None = None
    span_error: float | None = None
    raw_span_error: float | None = None
    intent_error: float | None = None
    in_scope_accuracy: float | None = None
    out_of_scope_recall: float | None = None


def measure_all(cases: Sequence[Case], experiment: Experiment) -> list[Measure]:
    """Each is kept in the folder as it comes, and found there again."""
    from joblib import Parallel, delayed

    paths = [experiment.folder / "few-examples" / f"{_name(case)}.json" for case in cases]
    if waiting := [pair for pair in zip(cases, paths, strict=True) if not pair[1].exists()]:
        experiment.say(f"Training {len(waiting)} models. If this stops, the same command goes on.")
        pool = Parallel(experiment.jobs or -1, batch_size=1, return_as="generator_unordered")
        for done, own in enumerate(pool(delayed(_keep)(*pair) for pair in waiting), start=1):
            about = f"{own.contender}, {own.sentences:,} sentences of {own.corpus}"
            experiment.say(f"[{done}/{len(waiting)}] {about}")
    return list(map(_read, paths))


def read_measures(results: Results) -> list[Measure]:
    path = results.folder / FILE
    with blaming(path, RESTORE):
        return [Measure(**own) for own in json.loads(path.read_bytes())] if path.exists() else []


def write_measures(results: Results, measures: Sequence[Measure]) -> None:
    write_json(results.folder / FILE, list(map(_as_dict, measures)))


def measure(case: Case) -> Measure:
    from theano_cwrnn.tagger import Tagger

    corpus = case.corpus
    train = (*corpus.train, *(corpus.valid if corpus.held_out else ()))
    about = Measure(
        case.question, case.contender, corpus.name, len(train), corpus.fingerprint, commit()
    )
    if case.contender == CRFSUITE:
        return replace(
            about, f1=crfsuite.validation_f1(replace(corpus, train=train, valid=corpus.test))
        )
    tagger = Tagger.train(replace(corpus, test=()), case.settings, pretrained=case.pretrained)
    evaluation, strays = tagger.evaluate(corpus.test), [s.words for s in case.out_of_scope]
    calibrated = Confidences.of(evaluation, [p.intent_confidence for p in tagger.analyse(strays)])
    raw = Tagger(tagger.settings, tagger.vocabulary, tagger.weights).evaluate(corpus.test)
    in_scope, out_of_scope = at_best_threshold(calibrated) if strays else (None, None)
    return replace(
        about,
        f1=evaluation.score.f1,
        intent_accuracy=evaluation.score.intent_accuracy,
        span_error=calibration_error(calibrated.spans),
        raw_span_error=calibration_error(Confidences.of(raw).spans),
        intent_error=calibration_error(calibrated.intents),
        in_scope_accuracy=in_scope,
        out_of_scope_recall=out_of_scope,
    )


def at_best_threshold(confidences: Confidences) -> tuple[float, float]:
    """In-scope accuracy, in which a declined query is wrong, and out-of-scope recall.

    The threshold is the tenth that gets the most queries of both kinds right.
    """
    sure, right = np.array(confidences.intents, np.float64).T
    strays = np.array(confidences.out_of_scope, np.float64)
    outcomes = ((right * (sure >= tenth / 10), strays < tenth / 10) for tenth in range(10))
    answered, declined = max(outcomes, key=lambda both: both[0].sum() + both[1].sum())
    return 100 * float(answered.mean()), 100 * float(declined.mean())


def _name(case: Case) -> str:
    causes = case.question, case.contender, case.corpus.fingerprint, case.pretrained, LIBRARY
    return hashlib.sha256(json.dumps([causes, case.settings.identity()]).encode()).hexdigest()[:12]


def _keep(case: Case, path: Path) -> Measure:
    with threadpool_limits(1):
        write_json(path, _as_dict(found := measure(case)))
    return found


def _read(path: Path) -> Measure:
    with blaming(path, "Delete it, and its run will be redone."):
        return Measure(**json.loads(path.read_bytes()))


def _as_dict(found: Measure) -> dict[str, object]:
    return {name: value for name, value in asdict(found).items() if value is not None}
