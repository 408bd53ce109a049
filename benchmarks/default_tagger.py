"""What ``cwrnn train`` gives with no options, against CRFsuite."""

import hashlib
import json
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks.processes import ROOT, Finished, cold_cache, run, two_cores
from benchmarks.results import Figures

ROUNDS = 7
MODELS_FOLDER = ROOT / "runs" / "bench" / "models"
MODEL_FILES = {"ours": "model.safetensors", "CRFsuite": "model.crfsuite"}


def training(peers: str, corpus: str) -> Figures:
    """Both at once, a core each, from process start to exit. The models are kept for `tagging`."""
    cores, kept = two_cores(), _kept(corpus)
    with tempfile.TemporaryDirectory() as spare, ThreadPoolExecutor() as pool:
        folder = Path(spare) / "models"
        folder.mkdir()
        run(_train(corpus, Path(spare) / "warm-up", "--epochs", 1))  # fills the compile cache
        theirs = [peers, "-m", "benchmarks.crfsuite", corpus, folder / MODEL_FILES["CRFsuite"]]
        commands = [_train(corpus, folder), theirs]
        both = list(pool.map(lambda command, core: run(command, cores=[core]), commands, cores))
        shutil.rmtree(kept, ignore_errors=True)
        shutil.copytree(folder, kept)
    return {
        who: _first_pass(who, peers, corpus, kept, 1)
        | _cost(finished)
        | {"model_mb": (kept / file).stat().st_size / 1e6}
        for (who, file), finished in zip(MODEL_FILES.items(), both, strict=True)
    }


def cold_training(corpus: str) -> Figures:
    """Ours alone, as on its first use."""
    with tempfile.TemporaryDirectory() as folder, cold_cache() as env:
        return {"ours": _cost(run(_train(corpus, Path(folder)), env=env))}


def tagging(peers: str, corpus: str, cores: int = 1) -> Figures:
    """The seconds for a sentence. The two take turns, so that a drift in speed meets both."""
    kept = _kept(corpus)
    if not all((kept / file).exists() for file in MODEL_FILES.values()):
        training(peers, corpus)
    rounds = [
        [_first_pass(who, peers, corpus, kept, cores) for who in MODEL_FILES] for _ in range(ROUNDS)
    ]
    return {
        who: passes[0] | {"seconds": median(each["seconds"] for each in passes)}
        for who, passes in zip(MODEL_FILES, zip(*rounds, strict=True), strict=True)
    }


def _kept(corpus: str) -> Path:
    """Named after the code that trains, so that no model outlives a change to it."""
    sources = sorted(ROOT.glob("theano_cwrnn/**/*.py"))
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    return MODELS_FOLDER / f"{corpus}-{digest[:12]}"


def _train(corpus: str, out: Path, *options: object) -> list[object]:
    return [sys.executable, "-m", "theano_cwrnn", "train", corpus, "--out", out, *options]


def _first_pass(who: str, peers: str, corpus: str, folder: Path, cores: int) -> Figures:
    python = sys.executable if who == "ours" else peers
    command = [python, "-m", "benchmarks.first_pass", who, corpus, folder / MODEL_FILES[who]]
    return json.loads(run(command, cores=two_cores()[-cores:]).output)


def _cost(finished: Finished) -> Figures:
    return {"seconds": finished.seconds, "peak_mb": finished.peak_mb}
