"""The standing check of the default tagger: beside CRFsuite, on corpora unlike each other.

It reads validation data only, so any change of a default may be tried against it.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from theano_cwrnn.corpus import Corpus
from theano_cwrnn.files import blaming, write_json
from theano_cwrnn.lab.experiment import Experiment, GroupedPlan
from theano_cwrnn.lab.keys import Key, by_group
from theano_cwrnn.lab.results import RESTORE, Results
from theano_cwrnn.lab.search import fresh_seeds
from theano_cwrnn.lab.table import Table, mean, mean_and_sd, number
from theano_cwrnn.lab.trials.records import GroupedRuns, Record
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.default import crfsuite
from theano_cwrnn.studies.default.plan import DEFAULT

CORPORA = (
    *("atis", "snips", "mit-restaurant", "conll2000"),
    *("wnut17", "weibo", "masakhaner-amharic", "hwu64"),
)
FASTER, NO_DROPOUT = "3 × the rate", "no dropout"
LEAST_SHARE = 0.75  # of the default's F1. A stressed run that ends below it has collapsed
PEER_FILE = "corpora-crfsuite.json"  # among the committed results

PeerScores = Mapping[str, float]  # by the corpus's name


def plan(corpora: Sequence[Corpus], seeds: int, settings: Settings) -> GroupedPlan:
    """The default, and one run under each stress."""
    variants = {
        DEFAULT: fresh_seeds(settings, seeds),
        FASTER: fresh_seeds(settings.replace(lr=3 * settings.lr), 1),
        NO_DROPOUT: fresh_seeds(settings.replace(dropout=0.0), 1),
    }
    blind = [corpus.for_validation() for corpus in corpora]
    return {
        Key(corpus.name, name): [Trial(corpus, each) for each in seeded]
        for name, seeded in variants.items()
        for corpus in blind
    }


def peer_scores(corpora: Sequence[Corpus], experiment: Experiment) -> PeerScores:
    """CRFsuite's validation F1. Each is kept in the folder as it comes, and found there again."""
    from joblib import Parallel, delayed

    blind = [corpus.for_validation() for corpus in corpora]
    folder = experiment.folder / "crfsuite"
    paths = {corpus.name: folder / f"{crfsuite.run_name(corpus)}.json" for corpus in blind}
    if waiting := [corpus for corpus in blind if not paths[corpus.name].exists()]:
        experiment.say(f"Training CRFsuite on {', '.join(corpus.name for corpus in waiting)}.")
        calls = (delayed(_keep_peer_score)(corpus, paths[corpus.name]) for corpus in waiting)
        Parallel(experiment.jobs or -1, batch_size=1)(calls)
    return {name: _read_peer_score(path) for name, path in paths.items()}


def committed_peer_scores(results: Results) -> PeerScores:
    """Those that ``make study`` wrote beside the default's records."""
    path = results.folder / PEER_FILE
    with blaming(path, RESTORE):
        return dict(json.loads(path.read_bytes()))


def table(runs: GroupedRuns, peer: PeerScores) -> Table:
    """A row for each corpus."""
    rows = []
    for corpus, variants in by_group(runs).items():
        default = variants[DEFAULT]
        intents = [r.valid_intent_accuracy for r in default if r.valid_intent_accuracy is not None]
        stressed = (number(mean(final_f1s(variants[name]))) for name in (FASTER, NO_DROPOUT))
        scores = mean_and_sd(final_f1s(default)), number(peer[corpus]), *stressed
        rows.append([corpus, *scores, mean_and_sd(intents), str(len(default))])
    columns = ["Corpus", "Default", "CRFsuite", FASTER, "No dropout", "Intent accuracy", "Runs"]
    note = (
        "F1 after the last epoch, on the validation sentences that training does not have too. "
        "± is the sd over the default's runs; the other columns have one run each."
    )
    return Table("The default tagger beside CRFsuite", columns, rows, [note])


def faults(runs: GroupedRuns, peer: PeerScores) -> Iterator[str]:
    """Why the check fails, if it does."""
    for corpus, variants in by_group(runs).items():
        default = mean(final_f1s(variants[DEFAULT])) or 0
        if default <= peer[corpus]:
            yield f"On {corpus} the default has {default:.2f}, and CRFsuite {peer[corpus]:.2f}."
        for name, records in variants.items():
            if (worst := min(final_f1s(records))) < LEAST_SHARE * default:
                yield f"On {corpus} a run collapses to {worst:.2f} ({name})."


def final_f1s(records: Sequence[Record]) -> list[float]:
    """The last epoch's, which validation did not choose. A run that diverged has 0."""
    return [record.valid_curve[-1] if record.finished else 0 for record in records]


def _keep_peer_score(corpus: Corpus, path: Path) -> None:
    write_json(path, {"corpus": corpus.name, "valid_f1": crfsuite.validation_f1(corpus)})


def _read_peer_score(path: Path) -> float:
    with blaming(path, "Delete it, and its run will be redone."):
        return float(json.loads(path.read_bytes())["valid_f1"])
