"""Running a command alone, with a thread for each core that it is given."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from theano_cwrnn.paths import cache_folder

ROOT = Path(__file__).parent.parent
CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else [0]
THREAD_LIMITS = [f"{library}_NUM_THREADS" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")]
# These would hold OpenBLAS to another processor's kernels, and make every start parse its sources.
UNSET = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE")


class BenchmarkError(Exception):
    """A case has no figures that can be trusted."""


@dataclass(frozen=True)
class Finished:
    output: str
    began: float  # on the monotonic clock, which all processes share
    seconds: float
    peak_mb: float


def run(
    command: Sequence[object],
    *,
    cores: Sequence[int] = CORES[-1:],
    env: Mapping[str, str] | None = None,
    stdin: Path = Path(os.devnull),
) -> Finished:
    with stdin.open() as given, tempfile.TemporaryFile("w+") as output:
        began, peak = time.monotonic(), 0.0
        with _started(command, cores, env or {}, given, output) as process:
            while process.poll() is None:
                peak = max(peak, _peak_mb(process.pid))
                time.sleep(0.005)
        seconds = time.monotonic() - began
        output.seek(0)
        return Finished(output.read(), began, seconds, peak)


def first_answer(command: Sequence[object], line: str) -> float:
    """The seconds until a command that is given one line prints one."""
    began = time.monotonic()
    with _started(command, CORES[-1:], {}, subprocess.PIPE, subprocess.PIPE) as process:
        os.write(process.stdin.fileno(), line.encode())
        if not process.stdout.readline():
            raise BenchmarkError(f"{line!r} got no answer.")
        return time.monotonic() - began


def two_cores() -> list[int]:
    if len(CORES) < 2:
        raise BenchmarkError("Two processes side by side need two cores.")
    return CORES[-2:]


@contextmanager
def cold_cache() -> Iterator[dict[str, str]]:
    """An environment that has the corpora, but no compiled code."""
    data = os.environ.get("CWRNN_DATA") or str(cache_folder() / "data")
    with tempfile.TemporaryDirectory() as cache:
        yield {"CWRNN_DATA": data, "CWRNN_CACHE": cache}


@contextmanager
def _started(
    command: Sequence[object], cores: Sequence[int], env: Mapping[str, str], stdin: Any, stdout: Any
) -> Iterator[subprocess.Popen[bytes]]:
    if sys.platform != "linux":
        raise BenchmarkError("Pinning to a core and reading peak memory need Linux.")
    words = [str(word) for word in command]
    inherited = {name: value for name, value in os.environ.items() if name not in UNSET}
    env = {**inherited, **dict.fromkeys(THREAD_LIMITS, str(len(cores))), **env}
    with subprocess.Popen(words, stdin=stdin, stdout=stdout, cwd=ROOT, env=env) as process:
        os.sched_setaffinity(process.pid, cores)
        yield process
    if process.returncode:
        raise BenchmarkError(f"{' '.join(words)} ended with status {process.returncode}.")


def _peak_mb(pid: int) -> float:
    """Polled, because a child's rusage starts from its parent's size."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0.0
