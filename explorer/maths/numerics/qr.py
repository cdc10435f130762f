"""Shrinking a tall matrix A = QR to the small triangle R.

Q only rotates, so ‖Aw‖ = ‖Rw‖ for every w, and R can stand in for A in a least-squares problem.
"""

from collections.abc import Callable

import numpy as np

from explorer.maths.numerics.arrays import Floats

BLOCK_ROWS = 4096  # few enough for a block to stay in the processor's cache


def blocks(row_count: int, block_rows: int = BLOCK_ROWS) -> list[slice]:
    """Slices that cover the rows, a block at a time. There is always at least one."""
    starts = range(0, max(row_count, 1), block_rows)
    return [slice(start, start + block_rows) for start in starts]


def qr_factor(matrix: Floats) -> Floats:
    """The R of matrix = QR."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def blocked_qr_factor(row_count: int, block_at: Callable[[slice], Floats]) -> Floats:
    """The square R of A = QR, without ever holding all of A. `block_at(rows)` gives A[rows]."""
    factors = [qr_factor(block_at(rows)) for rows in blocks(row_count)]
    factor = factors[0] if len(factors) == 1 else qr_factor(np.vstack(factors))
    # With fewer rows than columns, the last rows are zero.
    square = np.zeros((factor.shape[1], factor.shape[1]))
    square[: len(factor)] = factor
    return square
