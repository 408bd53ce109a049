"""Weights and a JSON header in one safetensors file. Opening one runs no code from it."""

import json
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from theano_cwrnn.corpus import Vocabulary
from theano_cwrnn.errors import UserError
from theano_cwrnn.files import write_atomically
from theano_cwrnn.inference.calibration import Calibration
from theano_cwrnn.inference.migrations import migrate

Weights: TypeAlias = dict[str, NDArray[np.float32]]

FORMAT_VERSION = 3
MODEL_FILE = "model.safetensors"
_BYTES = "bytes/"  # the tensors that hold what is too large for the header


class SavedModel(NamedTuple):
    """What a model's file holds."""

    settings: dict[str, Any]
    vocabulary: Vocabulary
    weights: Weights
    source_digest: str = ""  # of the file that defined a user's own model
    calibration: Calibration | None = None  # before format 3 there was none

    @classmethod
    def read(cls, path: Path) -> "SavedModel":
        weights, header = read_weights(path)
        try:
            settings, vocabulary = (
                dict(header["settings"]),
                Vocabulary.from_dict(header["vocabulary"]),
            )
            calibration = (saved := header.get("calibration")) and Calibration.from_dict(saved)
            return cls(settings, vocabulary, weights, header.get("source_digest", ""), calibration)
        except (KeyError, TypeError, ValueError):
            raise damaged(path) from None

    def write(self, path: Path) -> None:
        header = {"settings": self.settings, "vocabulary": self.vocabulary.to_dict()}
        own = {"source_digest": self.source_digest} if self.source_digest else {}
        header |= {"calibration": self.calibration.to_dict()} if self.calibration else {}
        write_weights(path, self.weights, header | own)


def write_weights(path: Path, weights: Weights, header: dict[str, Any]) -> None:
    """The same weights and header give the same bytes. The header may hold `bytes`."""
    tensors: dict[str, NDArray[Any]] = dict(weights)

    def set_aside(content: bytes) -> dict[str, int]:
        number = len(tensors) - len(weights)
        tensors[f"{_BYTES}{number}"] = np.frombuffer(content, np.uint8)
        return {_BYTES: number}

    text = json.dumps({"format_version": FORMAT_VERSION, **header}, default=set_aside)
    write_atomically(path, save(tensors, {"theano_cwrnn": text}))


def read_weights(path: Path) -> tuple[Weights, dict[str, Any]]:
    """The inverse of `write_weights`."""
    try:
        with safe_open(path, "np") as file:
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            text = file.metadata()["theano_cwrnn"]
        header = json.loads(text, object_hook=partial(_taken_back, tensors))
        version = int(header["format_version"])
        weights = migrate(tensors, version)
    except (SafetensorError, KeyError, TypeError, ValueError):
        raise damaged(path) from None
    if version > FORMAT_VERSION:
        raise UserError(
            f"{path} has format version {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade theano-cwrnn."
        )
    return weights, header


def _taken_back(tensors: dict[str, NDArray[Any]], value: dict[str, Any]) -> object:
    is_set_aside = type(value.get(_BYTES)) is int
    return tensors.pop(f"{_BYTES}{value[_BYTES]}").tobytes() if is_set_aside else value


def damaged(path: Path) -> UserError:
    """The error for a file that is not what `write_weights` wrote."""
    return UserError(f"{path} is cut short or is not ours. Copy it again, or train again.")
