"""Scores of the peers that need PyTorch or scikit-learn. ``make bench-few-examples`` gives them."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from theano_cwrnn.files import blaming, write_json
from theano_cwrnn.lab.results import RESTORE, Results

FILE = "few-examples-peers.json"
TRANSFORMER, BAG_OF_WORDS = "Fine-tuned MiniLM", "TF-IDF and logistic regression"


@dataclass(frozen=True)
class PeerRun:
    """``score`` is the transformer's slot F1, or the bag of words' intent accuracy."""

    peer: str
    corpus: str
    sentences: int
    fingerprint: str  # of the sample
    settings: dict[str, float]
    score: float


def read_runs(results: Results) -> list[PeerRun]:
    path = results.folder / FILE
    with blaming(path, RESTORE):
        return [PeerRun(**run) for run in json.loads(path.read_bytes())] if path.exists() else []


def write_runs(results: Results, runs: Sequence[PeerRun]) -> None:
    write_json(results.folder / FILE, list(map(asdict, runs)))


def best_run(runs: Sequence[PeerRun], peer: str, fingerprint: str) -> PeerRun | None:
    """Of the settings that were tried on a sample. That favours the peer."""
    own = (run for run in runs if (run.peer, run.fingerprint) == (peer, fingerprint))
    return max(own, key=lambda run: run.score, default=None)
