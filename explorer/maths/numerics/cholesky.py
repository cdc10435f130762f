"""Cholesky factors of kernel matrices, built a row or a block at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.interruption import checkpoint
from explorer.maths.numerics.qr import blocks

# Products of smaller entries soon become subnormal numbers, which are very slow.
NEGLIGIBLE = 1e-30
_BLOCK_COLUMNS = 128  # wider blocks multiply faster, but cost more to solve with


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
    start: LowRankFactor | None = None,
) -> Iterator[LowRankFactor]:
    """Yield factors of rank 1, 2, … of a positive semi-definite K, given its rows and diagonal.

    Each pivot is the largest entry of the residual diagonal. The caller stops when that is small
    enough. The factors share their storage, so only the latest is valid. K may hold decimals.
    A factor of the same K to `start` from is yielded first, and then extended.
    """
    rows = np.empty((max_rank, len(diagonal)), diagonal.dtype)
    residual_diagonal = diagonal.copy()
    pivots: list[int] = []
    if start is not None:
        rows[: len(start.rows)] = start.rows
        residual_diagonal = start.residual_diagonal.copy()
        pivots = list(start.pivots)
        yield start
    for rank in range(len(pivots), max_rank):
        checkpoint()
        pivot = int(residual_diagonal.argmax())
        row = row_of(pivot) - rows[:rank, pivot] @ rows[:rank]
        row[pivots] = 0
        row[np.abs(row) < negligible] = 0
        rows[rank] = row / np.sqrt(residual_diagonal[pivot])
        residual_diagonal -= rows[rank] ** 2
        residual_diagonal[pivot] = 0
        pivots.append(pivot)
        yield LowRankFactor(rows[: rank + 1], pivots, residual_diagonal)


def solve_positive_definite(block_at: Callable[[slice], Floats], right_sides: Floats) -> Floats:
    """K⁻¹·right_sides, through K = LLᵀ. `block_at(columns)` gives K[columns.start:, columns]."""
    size = len(right_sides)
    lower = np.zeros((size, size))
    solution = right_sides.copy()
    for columns in blocks(size, _BLOCK_COLUMNS):
        done = slice(columns.start)
        block = block_at(columns) - lower[columns.start :, done] @ lower[columns, done].T
        width = block.shape[1]
        corner = np.linalg.cholesky(block[:width])
        below = np.linalg.solve(corner, block[width:].T).T
        below[np.abs(below) < NEGLIGIBLE] = 0
        lower[columns.start :, columns] = np.vstack([corner, below])
        solution[columns] -= lower[columns, done] @ solution[done]
        solution[columns] = np.linalg.solve(corner, solution[columns])
    for rows in reversed(list(blocks(size, _BLOCK_COLUMNS))):
        solution[rows] -= lower[rows.stop :, rows].T @ solution[rows.stop :]
        solution[rows] = np.linalg.solve(lower[rows, rows].T, solution[rows])
    return solution
