"""Matrix products for a sentence's worth of rows, which skip what is zero or unwanted.

BLAS spends longer packing such small matrices than multiplying them, and cannot skip.
"""

from typing import Any, TypeAlias

import numpy as np
from numba import types

from theano_cwrnn.backend.fast.lanes import (
    NARROW,
    WIDE,
    any_flag,
    any_nonzero,
    keep_where,
    load,
    multiply_add,
    scalar_at,
    store,
    totals,
    zeros,
)
from theano_cwrnn.backend.fast.linking import MATRIX, Matrix, at, inlined, kernel

Vector: TypeAlias = Any
Indices: TypeAlias = Any

HALF, QUARTER = WIDE // 2, WIDE // 4


@inlined
def _add_to(sums: Vector, into: Any, row: int) -> None:
    zero, count, column, scale, c, mask = into
    if mask[0]:
        sums = keep_where(sums, at(mask, row, column), count)
    address = at(c, row, column)
    store(multiply_add(scale, sums, load(zero, address, count)), address, count)


@inlined
def _strip(a: Matrix, b: Matrix, rows: Indices, depth: Indices, into: Any) -> None:
    """Some rows of a strip of columns, four at a time so that each load of b serves four."""
    zero, count, column = into[:3]
    last = len(rows) - 1
    for i in range(0, last, 4):
        r0, r1, r2, r3 = rows[i], rows[i + 1], rows[min(i + 2, last)], rows[min(i + 3, last)]
        s0 = s1 = s2 = s3 = zero
        for k in depth:
            right = load(zero, at(b, k, column), count)
            s0 = multiply_add(scalar_at(at(a, r0, k)), right, s0)
            s1 = multiply_add(scalar_at(at(a, r1, k)), right, s1)
            s2 = multiply_add(scalar_at(at(a, r2, k)), right, s2)
            s3 = multiply_add(scalar_at(at(a, r3, k)), right, s3)
        _add_to(s0, into, r0)
        _add_to(s1, into, r1)
        if i + 2 <= last:
            _add_to(s2, into, r2)
        if i + 3 <= last:
            _add_to(s3, into, r3)
    if last % 4 == 0:
        sums = zero
        for k in depth:
            right = load(zero, at(b, k, column), count)
            sums = multiply_add(scalar_at(at(a, rows[last], k)), right, sums)
        _add_to(sums, into, rows[last])


@kernel(*[types.intp] * 3, types.float32, *[MATRIX] * 5)
def add_product(
    m: int,
    n: int,
    inner: int,
    scale: float,
    a: Matrix,
    b: Matrix,
    c: Matrix,
    wanted: Matrix,
    mask: Matrix,
) -> None:
    """``c += scale * mask * (a @ b)``, at least where ``wanted``. Rows of b and c are dense."""
    rows, depth = np.empty(m, np.intp), np.empty(inner, np.intp)
    for column in range(0, n, WIDE):
        count = min(n - column, WIDE)
        n_rows = n_depth = 0
        for i in range(m):
            rows[n_rows] = i
            n_rows += not wanted[0] or any_flag(at(wanted, i, column), count)
        if n_rows == 0:
            continue
        # Looking for zeros in b costs one row's work, so it pays only when rows are many.
        for k in range(inner):
            depth[n_depth] = k
            n_depth += m <= inner or any_nonzero(load(zeros(WIDE), at(b, k, column), count))
        if n_depth == 0:
            continue
        work, rest = (a, b, rows[:n_rows], depth[:n_depth]), (column, scale, c, mask)
        if count == WIDE:
            _strip(*work, (zeros(WIDE), WIDE + 0, *rest))
        elif count > HALF:
            _strip(*work, (zeros(WIDE), count, *rest))
        elif count > QUARTER:
            _strip(*work, (zeros(HALF), count, *rest))
        else:
            _strip(*work, (zeros(QUARTER), count, *rest))


@inlined
def _dot_four(left: Vector, right: Any, sums: Any) -> Any:
    return (
        multiply_add(left, right[0], sums[0]),
        multiply_add(left, right[1], sums[1]),
        multiply_add(left, right[2], sums[2]),
        multiply_add(left, right[3], sums[3]),
    )


@inlined
def _load_four(b: Matrix, row: int, last: int, k: int, count: int) -> Any:
    zero = zeros(NARROW)
    return (
        load(zero, at(b, row, k), count),
        load(zero, at(b, min(row + 1, last), k), count),
        load(zero, at(b, min(row + 2, last), k), count),
        load(zero, at(b, min(row + 3, last), k), count),
    )


@kernel(*[types.intp] * 3, *[MATRIX] * 3)
def product_transposed(m: int, n: int, inner: int, a: Matrix, b: Matrix, c: Matrix) -> None:
    """``c = a @ b.T``, stopping at the last nonzero of each row of a. All rows are dense."""
    zero = zeros(NARROW)
    # Rows that reach equally far share a tile.
    reach, rows = np.empty(m, np.intp), np.empty(m, np.intp)
    for i in range(m):
        k = (inner - 1) // NARROW * NARROW
        while k >= 0 and not any_nonzero(load(zero, at(a, i, k), inner - k)):
            k -= NARROW
        reach[i] = k + NARROW
    n_rows = 0
    for far in range((inner + NARROW - 1) // NARROW * NARROW, -1, -NARROW):
        for i in range(m):
            if reach[i] == far:
                rows[n_rows] = i
                n_rows += 1
    for j in range(0, n, 4):
        for i in range(0, m - 1, 4):
            r0, r1, r2, r3 = rows[i], rows[i + 1], rows[min(i + 2, m - 1)], rows[min(i + 3, m - 1)]
            s0 = s1 = s2 = s3 = (zero, zero, zero, zero)
            for k in range(0, reach[r0], NARROW):
                right = _load_four(b, j, n - 1, k, inner - k)
                s0 = _dot_four(load(zero, at(a, r0, k), inner - k), right, s0)
                s1 = _dot_four(load(zero, at(a, r1, k), inner - k), right, s1)
                s2 = _dot_four(load(zero, at(a, r2, k), inner - k), right, s2)
                s3 = _dot_four(load(zero, at(a, r3, k), inner - k), right, s3)
            store(totals(*s0), at(c, r0, j), n - j)
            store(totals(*s1), at(c, r1, j), n - j)
            store(totals(*s2), at(c, r2, j), n - j)
            store(totals(*s3), at(c, r3, j), n - j)
        if m % 4 == 1:
            row, sums = rows[m - 1], (zero, zero, zero, zero)
            for k in range(0, reach[row], NARROW):
                right = _load_four(b, j, n - 1, k, inner - k)
                sums = _dot_four(load(zero, at(a, row, k), inner - k), right, sums)
            store(totals(*sums), at(c, row, j), n - j)
