"""Trials on a JAX device. One sentence cannot fill it, so trials of one shape train together."""

from collections.abc import Hashable, Sequence
from contextlib import closing
from functools import partial

from theano_cwrnn.backend.device import hardware
from theano_cwrnn.backend.device.meeting import meet
from theano_cwrnn.lab.executors.local import Outcomes
from theano_cwrnn.lab.trials.observer import train_and_observe
from theano_cwrnn.lab.trials.trial import Trial

MOST_TOGETHER = 64
_SIZELESS = ("seed", "lr", "epochs", "patience", "drop_rate", "drop_layers")


def on_device(trials: Sequence[Trial], jobs: int | None = None) -> Outcomes:
    """``jobs`` is the most that train at once."""
    cohorts: dict[Hashable, list[Trial]] = {}
    for trial in trials:
        cohorts.setdefault(_shape(trial), []).append(trial)
    for cohort in cohorts.values():
        work = [partial(train_and_observe, trial) for trial in cohort]
        with closing(meet(work, hardware.find(cohort[0].device), jobs or MOST_TOGETHER)) as ends:
            for number, end in ends:
                trial = cohort[number]
                yield trial, trial.failed(end) if isinstance(end, BaseException) else end


def _shape(trial: Trial) -> Hashable:
    """The trial, less what a search draws that changes no array's size."""
    rest = {n: value for n, value in trial.settings.to_dict().items() if n not in _SIZELESS}
    return trial.device, trial.corpus.fingerprint, repr(rest)
