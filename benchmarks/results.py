"""bench.json: each case's figures, and where they came from."""

import json
import platform
import re
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeAlias

from theano_cwrnn.versions import commit, versions

Figures: TypeAlias = dict[str, Any]
Results: TypeAlias = dict[str, dict[str, Any]]

# Widest first. A virtual machine gives processors of several generations the same name.
VECTORS = {"avx512f": "AVX-512", "avx2": "AVX2"}


def load(path: Path) -> Results:
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def is_current(result: dict[str, Any] | None, source: dict[str, Any]) -> bool:
    """Whether a case was measured with this code and these libraries, on this processor."""
    return result is not None and all(result[k] == source[k] for k in ("commit", "cpu", "versions"))


def provenance(command: str) -> dict[str, Any]:
    """Kept with every case, since a rerun replaces only some of them."""
    cpu = processor(Path("/proc/cpuinfo").read_text())
    return {"command": command, "commit": commit(), "cpu": cpu, "versions": versions()}


def processor(cpuinfo: str) -> str:
    found, flags = re.search(r"model name\s*: (.*)", cpuinfo), cpuinfo.split()
    name = found[1] if found else platform.machine()
    # A virtual machine gives several generations one name.
    if numbers := re.search(r"cpu family\s*: (\d+)\s+model\s*: (\d+)", cpuinfo):
        name += f" (family {numbers[1]}, model {numbers[2]})"
    return next((f"{name} with {title}" for flag, title in VECTORS.items() if flag in flags), name)


def library_versions(libraries: Iterable[str]) -> dict[str, str]:
    return {name: version(name) for name in libraries} | {"python": platform.python_version()}
