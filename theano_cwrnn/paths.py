"""Where downloads, compiled code, the experiments and their results are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """``CWRNN_CACHE`` if it is set, else the user's cache."""
    return Path(os.environ.get("CWRNN_CACHE") or user_cache_path("theano-cwrnn"))


def shipped_folder(name: str) -> Path:
    """``experiments`` or ``results``: inside an installed package, and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
