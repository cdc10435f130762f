"""A Cholesky factor that grows a row at a time, for arrays of floats or of decimals alike."""

from collections.abc import Callable, Iterator

import numpy as np

from explorer.maths.numerics.arrays import Floats


def pivoted_cholesky(
    row_of: Callable[[int], Floats], diagonal: Floats, most: int, dust: float = 1e-30
) -> Iterator[tuple[Floats, list[int], Floats]]:
    """Yield ever more rows F with K ≈ FᵀF, their pivots, and what they miss of K's diagonal.

    Each pivot is the entry missed most. Dropping `dust` avoids slow subnormal numbers.
    """
    rows, missed = np.empty((most, len(diagonal)), diagonal.dtype), diagonal.copy()
    pivots: list[int] = []
    for rank in range(most):
        worst = int(missed.argmax())
        row = row_of(worst) - rows[:rank, worst] @ rows[:rank]
        row[pivots] = 0
        row[np.abs(row) < dust] = 0
        rows[rank] = row / np.sqrt(missed[worst])
        missed -= rows[rank] ** 2
        missed[worst] = 0
        pivots.append(worst)
        yield rows[: rank + 1], pivots, missed
