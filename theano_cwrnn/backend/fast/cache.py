"""Compiled code, kept between processes.

Numba's own cache must be writable even to be read, is tied to its path, and runs damaged code.
"""

import hashlib
import logging
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock, Timeout
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target

from theano_cwrnn.backend.interrupts import stop_if_abandoned
from theano_cwrnn.files import write_atomically
from theano_cwrnn.paths import cache_folder
from theano_cwrnn.versions import LIBRARY


def digest(*parts: object) -> str:
    """A short name that changes with any of the parts."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


_HERE = Path(__file__).parent
_CHECKSUM_BYTES = hashlib.sha256().digest_size

# Whatever shapes machine code, apart from the graph.
TOOLCHAIN = digest(
    sys.version,
    LIBRARY,
    numba.__version__,
    cpu_target.target_context.codegen().magic_tuple(),
    [path.read_bytes() for path in (_HERE.parent / "graph.py", *sorted(_HERE.glob("*.py")))],
)


class CodeCache(NullCache):
    """One function's ``_cache``: a file for each signature, which starts with its checksum."""

    def __init__(self, kind: str, key: str) -> None:
        self.folder, self.key = cache_folder() / "compiled" / TOOLCHAIN / kind, key

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled function, or None if its file is missing, unreadable or damaged."""
        path = self._path(signature)
        try:
            content = path.read_bytes()
        except OSError:
            return None
        checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum != _checksum(path, code):
            return None
        context.refresh()
        return CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """A read-only or full disk costs the next process a compile, and this one nothing."""
        if compiled.lifted or compiled.library.has_dynamic_globals:  # tied to this process
            return
        path, code = self._path(signature), serialize.dumps(compiled._reduce())
        try:
            write_atomically(path, _checksum(path, code) + code)
        except OSError as error:
            _warn_once(cache_folder(), error.strerror)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Wait for any process that is compiling this function. It only saves work."""
        with ExitStack() as held:
            with suppress(OSError):
                self.folder.mkdir(parents=True, exist_ok=True)
                lock = FileLock(self.folder / f"{self.key}.lock", timeout=0.2)
                while not lock.is_locked:
                    stop_if_abandoned()
                    with suppress(Timeout):
                        held.enter_context(lock)
            yield

    def _path(self, signature: Any) -> Path:
        return self.folder / digest(self.key, str(signature))


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(f"{TOOLCHAIN}/{path.name}".encode() + code).digest()


@cache
def _warn_once(folder: Path, reason: str) -> None:
    logging.getLogger(__name__).warning(
        f"Compiled code cannot be kept in {folder}: {reason}. Every run will compile it again, "
        "unless CWRNN_CACHE names a folder that can be written to."
    )
