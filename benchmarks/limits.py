"""What we are held to with no peer: scaling, memory and starting up."""

import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import numpy as np

from benchmarks.inputs import split, workload
from benchmarks.processes import CORES, Finished, cold_cache, run, two_cores
from benchmarks.races import OURS, race
from benchmarks.results import Figures
from benchmarks.workload import Sentences
from theano_cwrnn.settings import THESIS

TRIAL_EPOCHS = 15


def vocabulary_growth(n_words: int) -> Figures:
    """The same sentences both times, so that only the embeddings' size differs."""
    atis = split("atis", "train")
    return _growth(_training(atis), _training(atis, n_words))


def corpus_growth(copies: int) -> Figures:
    atis = split("atis", "train")
    repeated = atis.pick(np.tile(np.arange(len(atis.lengths)), copies))
    return _growth(_training(atis), _training(repeated))


def long_sentence(length: int) -> Figures:
    atis = split("atis", "train")
    sentence = Sentences(atis.words[:length], atis.labels[:length], np.array([length]))
    work = workload(THESIS, "atis", {"train": sentence, "tag": sentence})
    figures = race(work, OURS, {"train": 1, "tag": 1})["ours"]
    return {"value": figures["seconds"], **figures}


def training_memory() -> Figures:
    _trial("cwrnn")  # so that the compiler's memory is not counted
    return {"value": _trial("cwrnn", epochs=3).peak_mb}


def two_trials() -> Figures:
    """Trials finished in a given time, each in a process of its own, start-up included."""
    cores = two_cores()
    _trial("cwrnn")
    alone = _trial("cwrnn", TRIAL_EPOCHS).seconds
    with ThreadPoolExecutor() as pool:
        pair = pool.map(lambda core: _trial("cwrnn", TRIAL_EPOCHS, core).seconds, cores)
    together = max(pair)
    return {"value": 2 * alone / together, "alone": alone, "together": together}


def warm_start(model: str) -> Figures:
    _trial(model)
    return {"value": median(_start_up(_trial(model)) for _ in range(3))}


def cold_start(model: str) -> Figures:
    with cold_cache() as env:
        trial = _trial(model, **env)
    return {"value": _start_up(trial), "peak_mb": trial.peak_mb}


def _training(sentences: Sentences, n_words: int | None = None) -> float:
    work = workload(THESIS, "atis", {"train": sentences}, n_words)
    return float(race(work, OURS, {"train": 1})["ours"]["seconds"])


def _growth(small: float, large: float) -> Figures:
    return {"value": large / small, "small": small, "large": large}


def _trial(model: str, epochs: int = 0, core: int = CORES[-1], **env: str) -> Finished:
    return run([sys.executable, "-m", "benchmarks.trial", model, epochs], cores=[core], env=env)


def _start_up(trial: Finished) -> float:
    return float(trial.output) - trial.began
