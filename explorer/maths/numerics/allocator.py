"""Fresh memory is slow: the system clears each page when it is first written to.

glibc hands large freed blocks back to the system, so the next array faults every page in again. In
a solver's loop, that can take as long as the arithmetic.
"""

import numpy as np

from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.interruption import checkpoint

# Smaller blocks are then reused, and at most twice as much is kept. It works up to 32 MiB.
_REUSED_BYTES = 16 * 2**20
_NUMBERS_PER_PAGE = 512


def reuse_freed_memory() -> None:
    """glibc raises its threshold to the largest block freed so far. Elsewhere this does nothing."""
    np.empty(_REUSED_BYTES, np.uint8)  # never touched, so it takes no real memory


def empty_in_steps(row_count: int, column_count: int) -> Floats:
    """Like `np.empty`, but it takes its pages now, with a checkpoint for each row.

    A huge matrix can have one page per row, and then its first column would take them all at once.
    """
    matrix = np.empty((row_count, column_count))
    if matrix.nbytes > _REUSED_BYTES:
        for row in matrix:
            checkpoint()
            row[::_NUMBERS_PER_PAGE] = 0
    return matrix
