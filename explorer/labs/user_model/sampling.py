"""A model's predictions on a grid, as fine as its speed allows.

A student's loop may take a thousand times as long as a library. So a coarse grid is timed first,
and its spacing is halved while there is time.
"""

import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.core.draw_context import DrawContext
from explorer.labs.common.marks import grid_axes
from explorer.maths.numerics.arrays import Floats, Mask

_FIRST_CELL_PIXELS = 24
_HALVINGS = 4  # down to 1.5 pixels
_WHOLE_HALVINGS = 2  # after these, only the cells on a border between classes are sampled again


def sample_grid(
    predict: Callable[[Floats], NDArray[Any]],
    context: DrawContext,
    seconds: float,
    class_points: Floats | None = None,
) -> NDArray[Any]:
    """The predictions over the canvas, with the bottom row first.

    For a classifier, pass its training points: a region round one may be smaller than a cell.
    """
    start = time.perf_counter()
    columns, rows = (math.ceil(side / _FIRST_CELL_PIXELS) + 1 for side in context.pixels)
    everywhere = np.ones((rows, columns), dtype=bool)
    grid = predict(_positions(context, everywhere)).reshape(rows, columns)
    seconds_each = (time.perf_counter() - start) / grid.size

    for halving in range(_WHOLE_HALVINGS if class_points is None else _HALVINGS):
        affordable = (start + seconds - time.perf_counter()) / seconds_each
        finer = _doubled(grid)
        wanted = np.ones(finer.shape, dtype=bool)
        is_whole = halving < _WHOLE_HALVINGS and finer.size <= affordable / 2
        if class_points is not None and not is_whole:
            wanted = _doubled(_near_borders(grid, context, class_points))
        wanted[::2, ::2] = False  # these are known
        count = np.count_nonzero(wanted)
        if not 0 < count <= affordable:
            break
        before = time.perf_counter()
        finer[wanted] = predict(_positions(context, wanted))
        seconds_each = (time.perf_counter() - before) / count
        grid = finer
    return grid


def _positions(context: DrawContext, wanted: Mask) -> Floats:
    xs, ys = grid_axes(context.bounds, *wanted.shape[::-1])
    rows, columns = np.nonzero(wanted)
    return np.column_stack([xs[columns], ys[rows]])


def _doubled(grid: NDArray[Any]) -> NDArray[Any]:
    """With half the spacing. A new sample copies the one below it or to its left."""
    return grid.repeat(2, axis=0).repeat(2, axis=1)[:-1, :-1]


def _near_borders(classes: NDArray[Any], context: DrawContext, points: Floats) -> Mask:
    """The corners of each cell that has two classes among them, or holds a point."""
    corners = [np.s_[:-1, :-1], np.s_[:-1, 1:], np.s_[1:, :-1], np.s_[1:, 1:]]
    cells = np.zeros(classes[corners[0]].shape, dtype=bool)
    for corner in corners[1:]:
        cells |= classes[corner] != classes[corners[0]]
    shares = (points - context.bounds.corners[0]) / context.bounds.size
    shares = shares[((shares >= 0) & (shares < 1)).all(axis=1)]
    columns, rows = (shares * cells.shape[::-1]).astype(int).T
    cells[rows, columns] = True
    near = np.zeros(classes.shape, dtype=bool)
    for corner in corners:
        near[corner] |= cells
    return near
