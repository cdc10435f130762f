"""Shrinking a tall matrix to the small triangle that has the same lengths and angles."""

from collections.abc import Callable

import numpy as np

from explorer.maths.numerics.arrays import Floats

BLOCK = 4096


def blocks(count: int) -> list[slice]:
    """Runs of points that are short enough to stay in the cache. There is always one."""
    return [slice(first, first + BLOCK) for first in range(0, max(count, 1), BLOCK)]


def upper_factor(matrix: Floats) -> Floats:
    """The R of matrix = QR."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def triangle(count: int, columns_at: Callable[[slice], Floats]) -> Floats:
    """The square R of A = QR, where `columns_at(rows)` is A[rows].T and A has `count` rows."""
    parts = [upper_factor(columns_at(rows).T) for rows in blocks(count)]
    top = parts[0] if len(parts) == 1 else upper_factor(np.vstack(parts))
    square = np.zeros((top.shape[1], top.shape[1]))
    square[: len(top)] = top
    return square
