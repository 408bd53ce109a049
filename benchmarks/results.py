"""bench.json: each case's figures, and where they came from."""

import json
import platform
import re
import subprocess
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeAlias

from benchmarks.processes import ROOT

Figures: TypeAlias = dict[str, Any]
Results: TypeAlias = dict[str, dict[str, Any]]


def load(path: Path) -> Results:
    return json.loads(path.read_text()) if path.exists() else {}


def save(path: Path, results: Results) -> None:
    """By renaming, so that an interrupted run can resume."""
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps(results, indent=1) + "\n")
    draft.replace(path)


def provenance(command: str) -> dict[str, Any]:
    """Kept with every case, since a rerun replaces only some of them."""
    describe = ["git", "describe", "--always", "--dirty"]
    commit = subprocess.run(describe, cwd=ROOT, capture_output=True, text=True).stdout.strip()
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = {name: version(name) for name in ("numpy", "pytensor", "numba")}
    return {
        "command": command,
        "commit": commit or "unknown",
        "cpu": cpu[1] if cpu else platform.machine(),
        "versions": versions | {"python": platform.python_version()},
    }
