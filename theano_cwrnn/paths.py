"""Where downloads and compiled code are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """``CWRNN_CACHE`` if it is set, else the user's cache."""
    return Path(os.environ.get("CWRNN_CACHE") or user_cache_path("theano-cwrnn"))
