"""Where downloads, compiled code, the experiments and their results are kept."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """``CWRNN_CACHE`` if it is set, else the user's cache."""
    return Path(os.environ.get("CWRNN_CACHE") or user_cache_path("theano-cwrnn"))


def library_folder(library: str) -> Path:
    """For a library that must write: its folder in the cache or, failing that, a temporary one."""
    folder = cache_folder().absolute() / library
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"A full disk still takes an empty file.")
    except OSError:
        return temporary_folder()
    return folder


def temporary_folder(parent: Path | None = None) -> Path:
    """A new folder that lasts as long as this process."""
    folder, maker = Path(tempfile.mkdtemp(prefix="cwrnn-", dir=parent)), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == maker:  # and not a fork of it
            shutil.rmtree(folder, ignore_errors=True)

    return folder


def shipped_folder(name: str) -> Path:
    """``experiments`` or ``results``: inside an installed package, and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
