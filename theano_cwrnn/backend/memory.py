"""Laying out weights for speed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

CACHE_LINE = 64


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that starts on a cache line. NumPy's own make every vector load straddle two."""
    buffer = np.empty(array.nbytes + CACHE_LINE, np.uint8)
    start = -buffer.ctypes.data % CACHE_LINE
    copy = buffer[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy
