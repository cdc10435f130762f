"""Shrinking a tall matrix A = QR to the small triangle R.

Q only rotates, so ‖Aw‖ = ‖Rw‖ for every w, and R can stand in for A in a least-squares problem.
"""

from collections.abc import Callable, Iterator

import numpy as np

from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.interruption import checkpoint

BLOCK_ROWS = 4096  # few enough for a block to stay in the processor's cache
_NARROW_BLOCK_ENTRIES = 65_536  # with few columns, more rows fit there


def blocks(row_count: int, block_rows: int = BLOCK_ROWS) -> Iterator[slice]:
    """Slices that cover the rows, with a checkpoint before each. There is always at least one."""
    for start in range(0, max(row_count, 1), block_rows):
        checkpoint()
        yield slice(start, start + block_rows)


def cached_rows(column_count: int) -> int:
    """How many rows of this width to take at a time."""
    return max(BLOCK_ROWS, _NARROW_BLOCK_ENTRIES // (column_count + 1))


def qr_factor(matrix: Floats) -> Floats:
    """The R of matrix = QR."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def blocked_qr_factor(
    row_count: int, block_at: Callable[[slice], Floats], block_rows: int = BLOCK_ROWS
) -> Floats:
    """The square R of A = QR, without ever holding all of A. `block_at(rows)` gives A[rows]."""
    factors = [qr_factor(block_at(rows)) for rows in blocks(row_count, block_rows)]
    factor = factors[0] if len(factors) == 1 else qr_factor(np.vstack(factors))
    # With fewer rows than columns, the last rows are zero.
    square = np.zeros((factor.shape[1], factor.shape[1]))
    square[: len(factor)] = factor
    return square
