"""Trials on a Dask cluster. They go on if this process dies, and the next one collects them."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial

from distributed import Client, Future, KilledWorker, as_completed, fire_and_forget
from distributed.client import ClosedClientError

from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.executors import remote
from theano_cwrnn.lab.executors.local import Outcomes
from theano_cwrnn.lab.trials.trial import Trial

CONNECT_SECONDS = 5


def on_cluster(trials: Sequence[Trial], address: str, say: Callable[[str], None]) -> Outcomes:
    """An outcome stays on the scheduler until the caller, having kept it, asks for the next."""
    waiting = {f"cwrnn-{trial.name}": trial for trial in trials}
    with _connected(address) as client:
        for key in waiting.keys() & set(client.list_datasets()):
            yield waiting.pop(key), remote.read_outcome(client.get_dataset(key))
            client.unpublish_dataset(key)
        if not waiting:
            return
        _check_workers(client, say)
        futures = _submit(client, waiting)
        try:
            for future in as_completed(futures, loop=client.loop):
                key = futures.pop(future)
                try:
                    outcome = remote.read_outcome(future.result())
                except KilledWorker as error:  # Dask has tried it on several workers
                    outcome = waiting[key].failed(error)
                future.release()  # or Dask would run it again if its worker died
                yield waiting[key], outcome
                client.unpublish_dataset(key)
        finally:
            if futures and client.status == "running":  # interrupted: start no more
                client.cancel(list(futures), force=True)


@contextmanager
def _connected(address: str) -> Iterator[Client]:
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError, ValueError):
        raise UserError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, "
            "and give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from None
    try:
        yield client
    except (CancelledError, ClosedClientError, OSError):
        raise UserError(
            f"The scheduler at {address} has gone, or has cancelled the runs. "
            "Those recorded are kept, and the same command goes on."
        ) from None
    finally:
        client.close()


def _check_workers(client: Client, say: Callable[[str], None]) -> None:
    found = client.run(remote.environment, on_error="return")
    for worker, theirs in found.items():
        if isinstance(theirs, dict):
            remote.refuse_another_environment(worker, theirs, remote.environment())
        elif not isinstance(theirs, OSError):  # one that has just died is no obstacle
            raise UserError(f"The worker at {worker} cannot run theano-cwrnn: {theirs}")
    say(f"Workers on the cluster: {len(found)}." if found else "Waiting for a worker to join.")
    if any(threads > 1 for threads in client.nthreads().values()):
        say("A worker trains one run at a time. To use every core: --nworkers N --nthreads 1.")


def _submit(client: Client, trials: Mapping[str, Trial]) -> dict[Future, str]:
    """Keys name the work, so a trial that is already under way is joined, not begun again."""
    corpora: dict[str, Future] = {}
    futures, run = {}, partial(remote.run_and_publish, wanted=remote.environment())
    for key, trial in trials.items():
        name = f"corpus-{trial.data_fingerprint}-{trial.corpus.title}"
        if name not in corpora:  # as a task: scattered data would be lost with its worker
            corpora[name] = client.submit(bytes, remote.pack(trial), key=name)
        settings = json.dumps(trial.settings.to_dict())
        future = client.submit(run, corpora[name], settings, key, key=("trial", key))
        fire_and_forget(future)
        futures[future] = key
    return futures
