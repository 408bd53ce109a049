"""The fine-tuned transformer's scores. It needs PyTorch, so ``make bench-transformer`` gives them."""

import json
from dataclasses import asdict, dataclass

from theano_cwrnn.corpus import Corpus
from theano_cwrnn.files import blaming, write_json
from theano_cwrnn.lab.results import RESTORE, Results

FILE = "few-examples-transformer.json"


@dataclass(frozen=True)
class PeerRun:
    corpus: str
    size: int
    fingerprint: str  # of the sample
    rate: float
    epochs: int
    f1: float
    seconds: float  # of training and tagging, on one core


def read_runs(results: Results) -> list[PeerRun]:
    path = results.folder / FILE
    with blaming(path, RESTORE):
        return [PeerRun(**run) for run in json.loads(path.read_bytes())] if path.exists() else []


def write_runs(results: Results, runs: list[PeerRun]) -> None:
    write_json(results.folder / FILE, list(map(asdict, runs)))


def best_run(runs: list[PeerRun], sample: Corpus) -> PeerRun | None:
    """Of the settings that were tried on a sample. That favours the transformer."""
    own = (run for run in runs if run.fingerprint == sample.fingerprint)
    return max(own, key=lambda run: run.f1, default=None)
