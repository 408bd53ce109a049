"""What is installed, found out without importing it."""

import platform
import shutil
import subprocess
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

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


@cache
def commit() -> str:
    """That of the checkout which this code runs from, marked if it has been edited."""
    repository = Path(__file__).parent.parent
    if not ((repository / ".git").exists() and shutil.which("git")):
        return "unknown"
    git = ["git", "-C", str(repository)]
    head = subprocess.run([*git, "rev-parse", "--short=12", "HEAD"], capture_output=True, text=True)
    edits = subprocess.run([*git, "diff", "--quiet", "HEAD", "--", "*.py"], capture_output=True)
    return head.stdout.strip() + ("-edited" if edits.returncode else "")
