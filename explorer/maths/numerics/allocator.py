"""Keeping the memory of temporary arrays in the process.

glibc hands large freed blocks back to the system, so the next array faults every page in again. In
a solver's loop, that can take as long as the arithmetic.
"""

import numpy as np

# Smaller blocks are then reused, and at most twice as much is kept. It works up to 32 MiB.
_REUSED_BYTES = 16 * 2**20


def reuse_freed_memory() -> None:
    """glibc raises its threshold to the largest block freed so far. Elsewhere this does nothing."""
    np.empty(_REUSED_BYTES, np.uint8)  # never touched, so it takes no real memory
