"""What a Dask worker runs. All that it needs comes through the scheduler."""

import json
import pickle
import threading
import zlib

from distributed import get_client, get_worker

from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.executors.local import run_trial
from theano_cwrnn.lab.trials.records import Record
from theano_cwrnn.lab.trials.trial import Outcome, Trial
from theano_cwrnn.recipes import RECIPES
from theano_cwrnn.settings import Settings
from theano_cwrnn.versions import versions

_ONE_AT_A_TIME = threading.Lock()  # neither library compiles safely in two threads


def environment() -> dict[str, str]:
    """What must match for a worker to give the results of a local run."""
    found = versions()
    revisions = ",".join(str(RECIPES[name].revision) for name in RECIPES)
    return found | {"python": found["python"].rpartition(".")[0], "revision": revisions}


def refuse_another_environment(worker: str, theirs: dict[str, str], ours: dict[str, str]) -> None:
    if changes := [
        f"{name} {theirs.get(name, 'missing')} instead of {version}"
        for name, version in ours.items()
        if theirs.get(name) != version
    ]:
        raise UserError(
            f"The worker at {worker} has {', '.join(changes)}, which could change the results. "
            "Stop it, or install the same versions there."
        )


def pack(trial: Trial) -> bytes:
    """Its data, which many trials may share."""
    return zlib.compress(pickle.dumps((trial.corpus, trial.vectors, trial.other_tests)))


def unpack(data: bytes, settings: str) -> Trial:
    corpus, vectors, tests = pickle.loads(zlib.decompress(data))
    return Trial(
        corpus, Settings.from_dict(json.loads(settings)), vectors=vectors, other_tests=tests
    )


def run_and_publish(data: bytes, settings: str, key: str, wanted: dict[str, str]) -> str:
    """A trial's outcome. The scheduler keeps it too, so that it outlives worker and client."""
    refuse_another_environment(get_worker().address, environment(), wanted)  # it may be new
    client = get_client()
    if published := client.get_dataset(key, default=None):
        return str(published)
    with _ONE_AT_A_TIME:
        outcome = run_trial(unpack(data, settings))
    text = json.dumps([outcome.record.to_dict(), outcome.predictions])
    if outcome.record.status != "crashed":  # a crash is to be tried again
        client.publish_dataset(text, name=key, override=True)
    return text


def read_outcome(text: str) -> Outcome:
    """From what `run_and_publish` gives."""
    record, predictions = json.loads(text)
    return Outcome(Record.from_dict(record), predictions)
