"""Weights and a JSON header in one safetensors file. Opening one runs no code from it."""

import json
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from theano_cwrnn.backend import aligned
from theano_cwrnn.errors import UserError
from theano_cwrnn.files import write_atomically
from theano_cwrnn.inference.migrations import migrate
from theano_cwrnn.network import Weights

FORMAT_VERSION = 2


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
    return {name: aligned(array) for name, array in weights.items()}, header


def damaged(path: Path) -> UserError:
    """The error for a file that is not what `write_weights` wrote."""
    return UserError(f"{path} is cut short or is not ours. Copy it again, or train again.")
