"""Convolving the rows of two matrices by FFT, with a row in each SIMD lane.

A row is a polynomial. Modulo x^m - i, one of degree below 2m loses nothing: its upper half turns
into imaginary parts. Each stage splits x^2k - w^2 into x^k - w and x^k + w, until only numbers are
left to multiply. A spectrum is an array (real or imaginary, m, lanes).
"""

from typing import Any

import numpy as np
from numba import types

from theano_cwrnn.backend.fast.lanes import (
    LANES,
    load,
    multiply_add,
    scalar_at,
    set_scalar,
    store,
    zeros,
)
from theano_cwrnn.backend.fast.linking import MATRIX, Matrix, at, inlined, jit, kernel, uncounted

f32 = np.float32
_ONE = f32(1)
_SHAPE = types.UniTuple(types.intp, 2)


@inlined
def _load(address: int, apart: int) -> Any:
    """A complex vector, whose imaginary parts lie ``apart`` bytes after the real ones."""
    return load(zeros(1), address, LANES), load(zeros(1), address + apart, LANES)


@inlined
def _store(z: Any, address: int, apart: int) -> None:
    store(z[0], address, LANES)
    store(z[1], address + apart, LANES)


@inlined
def _times_plus(real: Any, imaginary: Any, z: Any, total: Any) -> Any:
    """A complex number times a complex vector, plus another."""
    return (
        multiply_add(real, z[0], multiply_add(-imaginary, z[1], total[0])),
        multiply_add(real, z[1], multiply_add(imaginary, z[0], total[1])),
    )


@inlined
def _plus(z: Any, sign: Any, other: Any) -> Any:
    return multiply_add(sign, other[0], z[0]), multiply_add(sign, other[1], z[1])


@jit
def _roots(m: int) -> Any:
    """The w of each split: that of stage s and block j is at 2^s + j."""
    roots, turns, blocks = np.empty(m, np.complex64), np.ones(m, np.complex128), 1
    while blocks < m:
        first = np.exp(0.25j * np.pi / blocks)
        for j in range(blocks):
            roots[blocks + j] = first * turns[j]
            turns[blocks + j] = first * first * turns[j]
        blocks *= 2
    return roots


@uncounted
def _transform(spectrum: Any, roots: Any, inverse: bool) -> None:
    """In place. The inverse leaves everything m times too large."""
    start, apart, m = np.intp(spectrum.ctypes.data), spectrum.strides[0], len(roots)
    blocks, nothing = m // 2 if inverse else 1, (zeros(1), zeros(1))
    while 1 <= blocks < m:
        half = apart // (2 * blocks)
        for j in range(blocks):
            w, first = roots[blocks + j], start + 2 * j * half
            for address in range(first, first + half, 4 * LANES):
                low, high = _load(address, apart), _load(address + half, apart)
                if inverse:
                    less = _plus(low, -_ONE, high)
                    low, high = _plus(low, _ONE, high), _times_plus(w.real, -w.imag, less, nothing)
                else:
                    high = _times_plus(w.real, w.imag, high, nothing)
                    low, high = _plus(low, _ONE, high), _plus(low, -_ONE, high)
                _store(low, address, apart)
                _store(high, address + half, apart)
        blocks = blocks // 2 if inverse else blocks * 2


@jit
def _blank(m: int, rows: int) -> Any:
    """A spectrum of zeros that starts on a cache line, with spare floats for loads past its end."""
    lanes = (rows + LANES - 1) // LANES * LANES
    buffer = np.zeros(2 * m * lanes + 3 * 16, f32)
    start = -np.intp(buffer.ctypes.data) % 64 // 4
    return buffer[start : start + 2 * m * lanes].reshape(2, m, lanes)


@jit
def _spectrum(matrix: Matrix, shape: Any, margin: int, roots: Any) -> Any:
    """That of a matrix with ``margin`` rows of zeros above and below."""
    spectrum = _blank(len(roots), shape[0] + 2 * margin)
    coefficients = spectrum.reshape(2 * len(roots), spectrum.shape[2])
    for j in range(shape[1]):
        for i in range(shape[0]):
            coefficients[j, np.uintp(margin + i)] = scalar_at(at(matrix, i, j))
    _transform(spectrum, roots, False)
    return spectrum


@uncounted
def _convolve_lanes(signal: Any, taps: Any, height: int, result: Any) -> None:
    """At each frequency, lane r of the result sums ``taps[i] * signal[r + height - i]``."""
    source, target = np.intp(signal.ctypes.data), np.intp(result.ctypes.data)
    for k in range(result.shape[1]):
        for lane in range(0, result.shape[2], LANES):
            total, last = (zeros(1), zeros(1)), source + k * signal.strides[1] + 4 * (lane + height)
            for i in range(height + 1):
                earlier = _load(last - 4 * i, signal.strides[0])
                total = _times_plus(taps[0, k, i], taps[1, k, i], earlier, total)
            _store(total, target + k * result.strides[1] + 4 * lane, result.strides[0])


@kernel(MATRIX, _SHAPE, MATRIX, _SHAPE, MATRIX, types.boolean)
def convolve(
    x: Matrix, x_shape: Any, small: Matrix, small_shape: Any, out: Matrix, wide: bool
) -> None:
    """Fill ``out`` with the wide convolution, or the part where small lies inside x."""
    height, width = small_shape[0] - 1, small_shape[1] - 1
    rows = x_shape[0] + (height if wide else -height)
    left, right = (0, x_shape[1] + width) if wide else (width, x_shape[1])
    m = 1
    while 2 * m < right:  # what wraps around lands left of `left`
        m *= 2
    roots = _roots(m)
    signal = _spectrum(x, x_shape, height if wide else 0, roots)
    taps, result = _spectrum(small, small_shape, 0, roots), _blank(m, rows)

    _convolve_lanes(signal, taps, height, result)
    _transform(result, roots, True)
    coefficients, scale = result.reshape(2 * m, result.shape[2]), f32(1 / m)
    for j in range(right - left):
        for i in range(rows):
            set_scalar(at(out, i, j), scale * coefficients[np.uintp(left + j), i])
