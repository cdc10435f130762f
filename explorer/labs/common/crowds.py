"""Which points get a ring, a box or a segment, when one on each would bury them all."""

from typing import NamedTuple

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Dots, DotShape
from explorer.core.roles import Role
from explorer.labs.common.marks import MAX_STACKED_POINTS, dot_size, place_keys
from explorer.maths.numerics.arrays import Floats, Indices

_MAX_UNCROWDED = 120  # places in view with a mark of one kind
_MAX_CHECKED_FOR_REPEATS = 2500  # sorting more would slow each frame
_CELL_PIXELS = 30  # wider than a ring, so that the classes show between the marks


class Marked(NamedTuple):
    rows: Indices
    is_sample: bool = False  # some points in view go without

    def legend(self, text: str) -> str:
        return f"sampled: {text}" if self.is_sample else text


def points_to_mark(xy: Floats, context: DrawContext) -> Marked:
    """A crowd is thinned only where it is dense, so a point on its own keeps its mark."""
    if len(xy) <= _MAX_UNCROWDED:
        return Marked(np.arange(len(xy)))
    in_view = np.flatnonzero(context.bounds.contains(xy))
    visible = xy[in_view]
    if len(visible) <= _MAX_CHECKED_FOR_REPEATS:
        places = _one_per_place(visible)
        if len(places) <= _MAX_UNCROWDED:
            return Marked(in_view[places])
    return Marked(in_view[_one_per_cell(visible, context)], is_sample=True)


def outlines(
    xy: Floats, context: DrawContext, *, among: int, role: Role, shape: DotShape, legend: str
) -> Dots:
    """Rings or boxes round these points, on a canvas that has `among` points in all.

    A repeated point keeps its repeats, so that its outline grows as its dot does.
    """
    marked = points_to_mark(xy, context)
    positions = xy[marked.rows]
    if len(positions) < len(xy) and among <= MAX_STACKED_POINTS:
        positions = xy[np.isin(place_keys(xy), place_keys(positions))]
    return Dots(positions, role, shape=shape, size=dot_size(among), legend=marked.legend(legend))


def _one_per_place(xy: Floats) -> Indices:
    _, rows = np.unique(place_keys(xy), return_index=True)
    return np.sort(rows)


def _one_per_cell(xy: Floats, context: DrawContext) -> Indices:
    """Rows of these points, which must all be in view."""
    bounds = context.bounds
    columns, rows = np.array(context.pixels) / _CELL_PIXELS
    width, height = bounds.size
    cell_x = ((xy[:, 0] - bounds.left) / width * columns).astype(int)
    cell_y = ((xy[:, 1] - bounds.bottom) / height * rows).astype(int)
    last_in_cell = np.full((int(columns) + 1, int(rows) + 1), -1)
    last_in_cell[cell_x, cell_y] = np.arange(len(xy))
    return np.sort(last_in_cell[last_in_cell >= 0])
