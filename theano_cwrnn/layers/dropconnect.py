"""DropConnect (§2.2.3.2.2): each sentence trains a random part of the weights."""

import zlib

import numpy as np

from theano_cwrnn.backend import T, Variable

u32 = np.uint32


def drop_connections(weight: Variable, keep: Variable, seed: Variable) -> Variable:
    """Zero each entry of a named vector or matrix with probability ``1 - keep``.

    The mask is a hash of the seed and the entry's place, not a draw from a generator. So it is
    the same on every library and device, and costs one vectorised pass.
    """
    places = T.arange(weight.shape[-1]).astype("uint32") + u32(zlib.crc32(weight.name.encode()))
    if weight.ndim == 2:
        rows = T.arange(weight.shape[0]) * weight.shape[1]
        places = rows.astype("uint32")[:, None] + places[None, :]
    threshold = (keep.astype("float64") * (2**32 - 1)).astype("uint32")
    return weight * T.le(_scramble(_wrapped(places + seed)), threshold)


def _scramble(bits: Variable) -> Variable:
    """MurmurHash3's finaliser, less the last shift, which changes only the low bits."""
    bits = _wrapped((bits ^ (bits // u32(2**16))) * u32(0x85EBCA6B))
    return _wrapped((bits ^ (bits // u32(2**13))) * u32(0xC2B2AE35))


def _wrapped(bits: Variable) -> Variable:
    """Within a fused expression, PyTensor 3.0 lets uint32 arithmetic grow to 64 bits."""
    return bits & u32(0xFFFFFFFF)
