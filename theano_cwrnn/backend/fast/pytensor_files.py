"""Importing this takes charge of the two kinds of file that PyTensor writes as it compiles.

Each operation's machine code goes into our cache, where a second model finds most of what it
needs. Generated source, which PyTensor would leave in the temporary folder, is removed at exit.
"""

import tempfile
from typing import Any

from pytensor import config
from pytensor.link import utils
from pytensor.link.numba import cache
from pytensor.link.numba.dispatch import basic

from theano_cwrnn.backend.fast.cache import CodeCache
from theano_cwrnn.paths import temporary_folder

_numba_njit = basic.numba_njit
_sources = temporary_folder(config.base_compiledir)


def _njit_with_our_cache(*arguments: Any, **options: Any) -> Any:
    if not (options.get("cache") and arguments and arguments[0] in cache.CACHED_SRC_FUNCTIONS):
        return _numba_njit(*arguments, **options)
    jitted = _numba_njit(*arguments, **options | {"cache": False})
    key = f"{jitted.__name__}-{cache.CACHED_SRC_FUNCTIONS[jitted.py_func]}"
    jitted._cache = CodeCache("operations", key)
    return jitted


def _source_file(**options: Any) -> Any:
    _sources.mkdir(parents=True, exist_ok=True)  # the cache may be deleted at any time
    options.setdefault("dir", _sources)
    return tempfile.NamedTemporaryFile(**options)


basic.numba_njit = _njit_with_our_cache
utils.NamedTemporaryFile = cache.NamedTemporaryFile = _source_file
