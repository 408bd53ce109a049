"""Bringing the weights of an older format up to date."""

import re

import numpy as np
from numpy.typing import NDArray

# Format 1 kept a matrix for each gate. By a gate that only this cell has: the order of them now.
_GATES = {"f": "ifcq", "z": "zr"}


def migrate(
    weights: dict[str, NDArray[np.float32]], version: int
) -> dict[str, NDArray[np.float32]]:
    """The same model, as this release names and lays out its arrays."""
    weights = dict(weights)
    for name in list(weights) if version == 1 else ():
        if found := re.fullmatch(r"((?:.*[./])?[WUb])([fz])", name):
            stem, gate = found.groups()
            weights[stem] = np.hstack([weights.pop(stem + each) for each in _GATES[gate]])
    return weights
