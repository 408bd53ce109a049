"""Where downloads, compiled code, the experiments and their results are kept."""

import atexit
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

BYTES_TO_COMPILE = 100 * 2**20  # several times what the largest model needs


def cache_folder() -> Path:
    """``CWRNN_CACHE`` if it is set, else the user's cache."""
    return Path(os.environ.get("CWRNN_CACHE") or user_cache_path("theano-cwrnn"))


def library_folder(library: str) -> Path:
    """For a library that must write: its folder in the cache or, failing that, a temporary one."""
    folder = cache_folder().absolute() / library
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK) and shutil.disk_usage(folder).free >= BYTES_TO_COMPILE:
            return folder
    with suppress(OSError):
        return temporary_folder(Path(tempfile.gettempdir()))
    return folder  # nothing is writable, but a warm start may not need to write


def temporary_folder(parent: Path) -> Path:
    """A new name for a folder. If anyone makes it, it is removed when this process ends."""
    folder, namer = parent / f"cwrnn-{uuid4().hex}", os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == namer:  # and not a fork of it
            shutil.rmtree(folder, ignore_errors=True)

    return folder


def shipped_folder(name: str) -> Path:
    """``experiments`` or ``results``: inside an installed package, and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
