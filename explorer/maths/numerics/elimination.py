"""Gauss–Jordan elimination, which finds how the columns of a matrix depend on one another."""

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices, Mask
from explorer.maths.numerics.interruption import checkpoint

# However ill-conditioned the design, an entry of an orthonormal row above this is taken as real.
_MAX_PIVOT_NOISE = 1e-7
_MAX_ENTRY_NOISE = 1e-12  # the same for the entries of the finished echelon form


def pivot(table: Floats, row: int, column: int) -> None:
    """Combine columns, in place, until `row` is 1 in `column` and 0 elsewhere.

    The table may hold floats or decimals.
    """
    checkpoint()
    changed = np.flatnonzero(table[:, column])
    unit = table[changed, column] / table[row, column]
    table[changed] -= unit[:, None] * table[row]
    table[changed, column] = unit


def eliminate(table: Floats, rows: Mask, columns: Mask, threshold: float) -> Mask:
    """Complete pivoting among these rows and columns, in place, while a pivot exceeds `threshold`.

    Returns which of the columns got no pivot.
    """
    open_rows = np.flatnonzero(rows).tolist()
    open_columns = np.flatnonzero(columns).tolist()
    while open_rows:
        sizes = np.abs(table[open_rows][:, open_columns])
        row, column = divmod(int(sizes.argmax()), len(open_columns))
        if not sizes[row, column] > threshold:
            break
        pivot(table, open_rows.pop(row), open_columns.pop(column))
    free = np.zeros(len(columns), dtype=bool)
    free[open_columns] = True
    return free


def echelon_form(design: Floats, degrees: Indices, noise: float) -> tuple[Indices, Floats]:
    """Independent columns of the lowest `degrees`, and E with design = design[:, those] @ E.

    Singular values up to `noise` count as zero. E has shape (rank, columns).
    """
    column_count = design.shape[1]
    nonzero = design.any(axis=0)
    singular_values = np.linalg.svd(design[:, nonzero], compute_uv=False)
    rank = int((singular_values > noise).sum())
    if rank == nonzero.sum():
        return np.flatnonzero(nonzero), np.eye(column_count)[nonzero]

    row_space = np.zeros((rank, column_count))
    row_space[:, nonzero] = np.linalg.svd(design[:, nonzero]).Vh[:rank]
    tolerance = min(noise / singular_values[rank - 1], _MAX_PIVOT_NOISE) if rank else 0.0
    independent = _reduce_rows(row_space, degrees, tolerance)
    # Rounding errors would pass for real relations once the user's units have magnified them.
    row_space[np.abs(row_space) < min(tolerance, _MAX_ENTRY_NOISE)] = 0.0
    return np.array(independent, dtype=int), row_space[: len(independent)]


def _reduce_rows(matrix: Floats, degrees: Indices, tolerance: float) -> list[int]:
    """Row-reduce in place, using up each degree's columns before the next. Returns the pivots."""
    pivots: list[int] = []
    for degree in np.unique(degrees):
        columns = np.flatnonzero(degrees == degree)
        while len(pivots) < len(matrix):
            top = len(pivots)
            sizes = np.abs(matrix[top:, columns])
            row, column = divmod(int(sizes.argmax()), len(columns))
            if sizes[row, column] <= tolerance:
                matrix[top:, columns] = 0.0
                break
            matrix[[top, top + row]] = matrix[[top + row, top]]
            pivots.append(int(columns[column]))
            pivot(matrix.T, pivots[-1], top)
    return pivots
