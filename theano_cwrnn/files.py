"""Our own files. A crash or a full disk leaves the old one or the new one, whole."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from theano_cwrnn.errors import UserError


def write_atomically(path: Path, content: bytes | str) -> None:
    """Write beside the file, then swap."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


def remove_partial_files(folder: Path) -> None:
    """Those that a killed `write_atomically` left behind."""
    for path in folder.glob(".*.[0-9]*.partial"):
        path.unlink(missing_ok=True)


def write_json(path: Path, value: Any) -> None:
    """Indented, for people to read."""
    write_atomically(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


def json_lines(values: Any) -> str:
    """One value a line."""
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


@contextmanager
def blaming(place: object, remedy: str) -> Iterator[None]:
    """Name one of our own files when its content is not what we wrote."""
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError):
        raise UserError(f"{place} is damaged. {remedy}") from None
