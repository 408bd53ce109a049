"""Running a command alone on one core, with one thread."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else [0]
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}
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
    core: int = CORES[-1],
    env: Mapping[str, str] | None = None,
    stdin: Path = Path(os.devnull),
) -> Finished:
    if sys.platform != "linux":
        raise BenchmarkError("Pinning to a core and reading peak memory need Linux.")
    words = [str(word) for word in command]
    inherited = {name: value for name, value in os.environ.items() if name not in UNSET}
    env = {**inherited, **ONE_THREAD, **(env or {})}
    with stdin.open() as given, tempfile.TemporaryFile("w+") as output:
        began, peak = time.monotonic(), 0.0
        with subprocess.Popen(words, stdin=given, stdout=output, cwd=ROOT, env=env) as process:
            os.sched_setaffinity(process.pid, {core})
            while process.poll() is None:
                peak = max(peak, _peak_mb(process.pid))
                time.sleep(0.005)
        seconds = time.monotonic() - began
        if process.returncode:
            raise BenchmarkError(f"{' '.join(words)} ended with status {process.returncode}.")
        output.seek(0)
        return Finished(output.read(), began, seconds, peak)


def _peak_mb(pid: int) -> float:
    """Polled, because a child's rusage starts from its parent's size."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0.0
