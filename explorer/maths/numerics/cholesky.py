"""A Cholesky factor that grows a row at a time, for arrays of floats or of decimals alike."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from explorer.maths.numerics.arrays import Floats

# Products of smaller entries soon become subnormal numbers, which are very slow.
NEGLIGIBLE = 1e-30


class LowRankFactor(NamedTuple):
    """K ≈ rowsᵀ·rows, for an n×n matrix K."""

    rows: Floats  # (rank, n)
    pivots: list[int]  # the row of K that each row was made from
    residual_diagonal: Floats  # (n,): the diagonal of K − rowsᵀ·rows


def pivoted_cholesky(
    row_of: Callable[[int], Floats],
    diagonal: Floats,
    max_rank: int,
    *,
    negligible: float = NEGLIGIBLE,
) -> Iterator[LowRankFactor]:
    """Yield factors of rank 1, 2, … of a positive semi-definite K, given its rows and diagonal.

    Each pivot is the largest entry of the residual diagonal. The caller stops when that is small
    enough. The factors share their storage, so only the latest is valid.
    """
    rows = np.empty((max_rank, len(diagonal)), diagonal.dtype)
    residual_diagonal = diagonal.copy()
    pivots: list[int] = []
    for rank in range(max_rank):
        pivot = int(residual_diagonal.argmax())
        row = row_of(pivot) - rows[:rank, pivot] @ rows[:rank]
        row[pivots] = 0
        row[np.abs(row) < negligible] = 0
        rows[rank] = row / np.sqrt(residual_diagonal[pivot])
        residual_diagonal -= rows[rank] ** 2
        residual_diagonal[pivot] = 0
        pivots.append(pivot)
        yield LowRankFactor(rows[: rank + 1], pivots, residual_diagonal)
