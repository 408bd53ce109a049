"""The files of an exported package."""

import json
import keyword
import re
import sys
from pathlib import Path

from theano_cwrnn import __version__
from theano_cwrnn.errors import UserError
from theano_cwrnn.export.modules import OURS, copied_under
from theano_cwrnn.files import write_atomically
from theano_cwrnn.inference.exported.runtime import NETWORK_FILE, TEXT_FILE, text_file
from theano_cwrnn.tagger import Tagger

EXAMPLES_FILE = "examples.json"
NEEDS = {"numpy": ">=1.23", "onnxruntime": ">=1.17", "regex": ">=2023.10.3"}
_BESIDE_IT = ("flatbuffers", "google", "packaging", "pip", "protobuf", "setuptools", "tokenizers")
_TAKEN = {*NEEDS, *OURS, *_BESIDE_IT, *sys.stdlib_module_names}

_PYPROJECT = """\
[build-system]
requires = ["setuptools>=64"]
build-backend = "setuptools.build_meta"

[project]
name = "{name}"
version = "{version}"
description = "A slot tagger, exported by theano-cwrnn {release}"
requires-python = ">=3.10"
dependencies = {dependencies}

[tool.setuptools.packages.find]
include = ["{name}*"]

[tool.setuptools.package-data]
"*" = ["*.onnx", "*.json", "LICENSE"]
"""
_INIT = '''\
"""A trained slot tagger: ``tag(text)``, ``tag_lines(lines)`` and ``dialogue()``."""

from pathlib import Path

from {name}._vendor.theano_cwrnn.errors import UserError
from {name}._vendor.theano_cwrnn.inference.exported.runtime import as_function, load

__version__ = "{version}"
__all__ = ["UserError", "dialogue", "predict", "tag", "tag_lines"]

_tagger = load(Path(__file__).parent)
tag, tag_lines, dialogue, predict = (
    as_function(getattr(_tagger, name), __name__)
    for name in ("tag", "tag_lines", "dialogue", "predict")
)
'''
_MAIN = """\
from {name} import _tagger
from {name}._vendor.theano_cwrnn.inference.exported.command import main

main(_tagger, "{name}")
"""


def check_names(name: str, version: str) -> None:
    if not re.fullmatch(r"[a-z](\w*[a-z0-9])?", name, re.ASCII | re.I) or keyword.iskeyword(name):
        raise UserError(
            f"{name!r} cannot be imported. Give a --name of letters, digits and underscores, "
            "such as my_tagger."
        )
    if name.lower() in _TAKEN:
        raise UserError(f"Another package is called {name}. Give a --name such as my_tagger.")
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)*", version):
        raise UserError(f"The version is {version!r}. Give numbers and dots, such as 1.2.0.")


def write_package(folder: Path, name: str, version: str, tagger: Tagger, network: bytes) -> None:
    table = tagger.vocabulary.pretrained
    needs = NEEDS | ({"tokenizers": ">=0.21,<1"} if table and table.tokenizer else {})
    dependencies = json.dumps(list(map("".join, needs.items())))
    about = {"name": name, "version": version, "release": __version__}
    write_atomically(
        folder / "pyproject.toml", _PYPROJECT.format(**about, dependencies=dependencies)
    )
    vendored = copied_under(f"{name}._vendor")
    files: dict[str | Path, str | bytes] = {
        "__init__.py": _INIT.format(**about),
        "__main__.py": _MAIN.format(name=name),
        NETWORK_FILE: network,
        TEXT_FILE: text_file(tagger, tagger.network.head.most_words),
        "_vendor/LICENSE": _licence(),
        **{"_vendor" / path: source for path, source in vendored.items()},
    }
    for path, content in files.items():
        write_atomically(folder / name / path, content)


def _licence() -> str:
    """That of the code which is copied. The model is its trainer's."""
    from importlib.metadata import distribution

    return distribution("theano-cwrnn").read_text("licenses/LICENSE") or "BSD-3-Clause\n"
