"""Writing files so that a crash or a full disk leaves the old one or the new one, whole."""

import json
import os
from pathlib import Path
from typing import Any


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


def write_json(path: Path, value: Any) -> None:
    """Indented, for people to read."""
    write_atomically(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


def json_lines(values: Any) -> str:
    """One value a line."""
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)
