import signal
from unittest.mock import Mock

from theano_cwrnn import Settings, load_corpus
from theano_cwrnn.lab.executors.local import on_local_cores, run_trial
from theano_cwrnn.lab.trials.trial import Trial


class Killed(Trial):
    """The worker that receives it ends as the kernel ends one that takes too much memory."""

    def __reduce__(self):
        return signal.raise_signal, (signal.SIGKILL,)


def test_a_killed_worker_is_put_down_to_memory():
    ((_, outcome),) = on_local_cores([Killed(load_corpus("demo"), Settings())])
    assert outcome.record.status == "crashed"
    assert "memory ran out. Run fewer at once, with --jobs" in outcome.record.problem


def test_a_worker_that_is_refused_memory_says_so(monkeypatch):
    failing = Mock(side_effect=MemoryError)
    monkeypatch.setattr("theano_cwrnn.lab.trials.observer.train_and_observe", failing)
    record = run_trial(Trial(load_corpus("demo"), Settings())).record
    assert (record.status, record.problem[:14]) == ("crashed", "Out of memory.")
