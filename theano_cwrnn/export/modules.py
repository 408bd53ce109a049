"""Our own modules that an exported package needs, moved under its name."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

import theano_cwrnn

ROOT = Path(theano_cwrnn.__file__).parents[1]
OURS = ("theano_cwrnn", "conlleval")
ENTRIES = ("theano_cwrnn.inference.exported.runtime", "theano_cwrnn.inference.exported.command")
_IMPORT = re.compile(rf"^( *from )(?=(?:{'|'.join(OURS)})\b)", re.MULTILINE)


def copied_under(package: str) -> dict[Path, str]:
    """By their paths in it. A folder's ``__init__`` is left empty unless it is imported itself."""
    sources: dict[Path, str] = {}
    waiting = list(map(_path, ENTRIES))
    while waiting:
        if (path := waiting.pop()) not in sources:
            sources[path] = (ROOT / path).read_text(encoding="utf-8")
            waiting += map(_path, _imported(sources[path]))
    empty = {folder / "__init__.py": "" for path in sources for folder in path.parents}
    return empty | {path: _IMPORT.sub(rf"\1{package}.", text) for path, text in sources.items()}


def _imported(source: str) -> Iterator[str]:
    """At the top. What a function imports for itself is for training, or is another library."""
    for statement in ast.parse(source).body:
        is_from = isinstance(statement, ast.ImportFrom)
        if is_from and (module := str(getattr(statement, "module", ""))).startswith(OURS):
            yield module


def _path(module: str) -> Path:
    path = Path(*module.split("."))
    return path / "__init__.py" if (ROOT / path).is_dir() else path.with_suffix(".py")
