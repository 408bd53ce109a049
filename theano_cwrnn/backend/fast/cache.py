"""Where compiled code is kept between processes."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numba
from filelock import FileLock
from numba.core.registry import cpu_target

from theano_cwrnn.paths import cache_folder
from theano_cwrnn.versions import LIBRARY


def digest(*parts: object) -> str:
    """A short name that changes with any of the parts."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


_HERE = Path(__file__).parent

# Whatever shapes machine code, apart from the graph.
TOOLCHAIN = digest(
    sys.version,
    LIBRARY,
    numba.__version__,
    cpu_target.target_context.codegen().magic_tuple(),
    [path.read_bytes() for path in (_HERE.parent / "graph.py", *sorted(_HERE.glob("*.py")))],
)


@contextmanager
def cached_in(name: str) -> Iterator[Path]:
    """Point Numba's cache at a folder that no other process uses meanwhile."""
    folder = cache_folder() / "compiled" / TOOLCHAIN / name
    folder.mkdir(parents=True, exist_ok=True)
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        with FileLock(folder / "lock"):
            yield folder
    finally:
        numba.config.CACHE_DIR = before
