"""What is installed, found out without importing it."""

import platform
import sys
from importlib.metadata import version

from theano_cwrnn import __version__

# Theano 1.0.5's scan does not compile on Python 3.11, which PyTensor 3 needs.
IS_THEANO = sys.version_info < (3, 11)
BACKEND = "theano" if IS_THEANO else "pytensor"
LIBRARY = f"{'Theano' if IS_THEANO else 'PyTensor'} {version(BACKEND)}"


def versions() -> dict[str, str]:
    """The versions that a result depends on."""
    packages = [BACKEND, "numpy", *([] if IS_THEANO else ["numba"])]
    ours = {"theano-cwrnn": __version__, "python": platform.python_version()}
    return ours | {package: version(package) for package in packages}
