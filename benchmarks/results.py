"""bench.json: each case's figures, and where they came from."""

import json
import platform
import re
from pathlib import Path
from typing import Any, TypeAlias

from theano_cwrnn.versions import commit, versions

Figures: TypeAlias = dict[str, Any]
Results: TypeAlias = dict[str, dict[str, Any]]


def load(path: Path) -> Results:
    """What an interrupted run had finished, unless the code or a library has changed since."""
    saved = json.loads(path.read_text()) if path.exists() else {}
    now = (commit(), versions())
    return {name: case for name, case in saved.items() if (case["commit"], case["versions"]) == now}


def provenance(command: str) -> dict[str, Any]:
    """Kept with every case, since a rerun replaces only some of them."""
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {
        "command": command,
        "commit": commit(),
        "cpu": cpu[1] if cpu else platform.machine(),
        "versions": versions(),
    }
