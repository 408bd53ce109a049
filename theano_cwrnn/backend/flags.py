"""The configuration that Theano or PyTensor starts with."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from theano_cwrnn.paths import library_folder
from theano_cwrnn.versions import BACKEND, IS_THEANO


@contextmanager
def our_flags() -> Iterator[None]:
    """Import the library inside this. The user's flags win, and child processes see only those."""
    variable = f"{BACKEND.upper()}_FLAGS"
    users = os.environ.get(variable, "")
    ours = [f"base_compiledir={shlex.quote(str(library_folder(BACKEND)))}"]
    if IS_THEANO:
        ours.append(f"blas.ldflags={_scipys_blas()}")
    os.environ[variable] = ",".join([*ours, users])
    try:
        yield
    finally:
        os.environ[variable] = users


def _scipys_blas() -> str:
    """Link to the OpenBLAS in SciPy's wheel: Theano's own search for a BLAS crashes."""
    import scipy

    bundled = Path(scipy.__file__).parent.with_suffix(".libs").glob("libopenblas*.so")
    return " ".join(f"-L{lib.parent} -l:{lib.name}" for lib in bundled)
