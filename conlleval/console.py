"""A command's standard output and standard error."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper

INTERRUPTED = 130  # the exit status after Ctrl-C


@contextmanager
def utf8_console() -> Iterator[None]:
    """Print UTF-8, and flush at the end, while a failure can still be reported."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        yield
    finally:
        write_output(b"")


def write_output(content: bytes) -> None:
    """Write to standard output at once."""
    if sys.stdout is None:  # closed by the caller, so print too writes nothing
        return
    try:
        while content:  # With PYTHONUNBUFFERED, a disk that is filling up takes only a part.
            content = content[sys.stdout.buffer.write(content) :]
        sys.stdout.flush()
    except OSError as error:
        # Python would try again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        error.filename = "standard output"
        raise


def explain(error: OSError) -> str:
    """The file, the system's reason, and for a full disk the remedy."""
    place = f"{error.filename}: " if error.filename else ""
    full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    remedy = " Free some space, or write to another disk." if full else ""
    return f"{place}{error.strerror or error}.{remedy}"
