"""Weights and a JSON header in one safetensors file. Opening one runs no code from it."""

import json
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from theano_cwrnn.corpus import Vocabulary
from theano_cwrnn.errors import UserError
from theano_cwrnn.files import write_atomically
from theano_cwrnn.inference.migrations import migrate

Weights: TypeAlias = dict[str, NDArray[np.float32]]

FORMAT_VERSION = 2
MODEL_FILE = "model.safetensors"


class SavedModel(NamedTuple):
    """What a model's file holds."""

    settings: dict[str, Any]
    vocabulary: Vocabulary
    weights: Weights
    source_digest: str = ""  # of the file that defined a user's own model

    @classmethod
    def read(cls, path: Path) -> "SavedModel":
        weights, header = read_weights(path)
        try:
            settings, vocabulary = (
                dict(header["settings"]),
                Vocabulary.from_dict(header["vocabulary"]),
            )
            return cls(settings, vocabulary, weights, header.get("source_digest", ""))
        except (KeyError, TypeError, ValueError):
            raise damaged(path) from None

    def write(self, path: Path) -> None:
        header = {"settings": self.settings, "vocabulary": self.vocabulary.to_dict()}
        own = {"source_digest": self.source_digest} if self.source_digest else {}
        write_weights(path, self.weights, header | own)


def write_weights(path: Path, weights: Weights, header: dict[str, Any]) -> None:
    """The same weights and header give the same bytes."""
    text = json.dumps({"format_version": FORMAT_VERSION, **header})
    write_atomically(path, save(weights, {"theano_cwrnn": text}))


def read_weights(path: Path) -> tuple[Weights, dict[str, Any]]:
    """The inverse of `write_weights`."""
    try:
        with safe_open(path, "np") as file:
            header = json.loads(file.metadata()["theano_cwrnn"])
            version = int(header["format_version"])
            weights = migrate({name: file.get_tensor(name) for name in file.keys()}, version)  # noqa: SIM118
    except (SafetensorError, KeyError, TypeError, ValueError):
        raise damaged(path) from None
    if version > FORMAT_VERSION:
        raise UserError(
            f"{path} has format version {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade theano-cwrnn."
        )
    return weights, header


def damaged(path: Path) -> UserError:
    """The error for a file that is not what `write_weights` wrote."""
    return UserError(f"{path} is cut short or is not ours. Copy it again, or train again.")
