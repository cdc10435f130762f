"""Gauss–Jordan elimination on columns, for arrays of floats or of decimals alike."""

import numpy as np

from explorer.maths.numerics.arrays import Floats, Mask


def eliminate(table: Floats, rows: Mask, columns: Mask, least: float) -> Mask:
    """Pivot on the largest entry left while it exceeds `least`. Returns the columns left over."""
    left_rows, left_columns = np.flatnonzero(rows).tolist(), np.flatnonzero(columns).tolist()
    while left_rows:
        sizes = np.abs(table[left_rows][:, left_columns])
        row, column = divmod(int(sizes.argmax()), len(left_columns))
        if not sizes[row, column] > least:
            break
        pivot(table, left_rows.pop(row), left_columns.pop(column))
    left = np.zeros(len(columns), dtype=bool)
    left[left_columns] = True
    return left


def pivot(table: Floats, row: int, column: int) -> None:
    """Combine columns, in place, until `row` is 1 in `column` and 0 elsewhere."""
    changed = np.flatnonzero(table[:, column])
    unit = table[changed, column] / table[row, column]
    table[changed] -= unit[:, None] * table[row]
    table[changed, column] = unit
