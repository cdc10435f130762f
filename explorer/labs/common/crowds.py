"""Marks in a crowd: which points get a ring, a box or a segment, and where curves need a halo."""

from typing import NamedTuple

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Dots, DotShape
from explorer.core.roles import Role
from explorer.labs.common.marks import MAX_STACKED_POINTS, dot_size, evenly_spaced_rows, place_keys
from explorer.maths.numerics.arrays import Floats, Indices

# Places in view with a mark of one kind. Between these counts, it depends on how close they are.
_NEVER_CROWDED = 40
_MAX_UNCROWDED = 120
_MAX_PLACES_PER_CELL = 2.5  # on average, among the cells that have any
_MAX_CHECKED_FOR_REPEATS = 2500  # sorting more would slow each frame
_CELL_PIXELS = 30  # wider than a ring, so that the classes show between the marks

_DENSE_CROWD = 500  # points
_POINTS_PAST_HALO = 20  # of that many, at each end, where a halo could hide a lone point
_MIN_SCATTER = 0.02  # in height between neighbours, as a share of the whole range
_SHUFFLED = np.arange(_DENSE_CROWD) * 193 % _DENSE_CROWD  # a file's rows may be sorted by height


class Marked(NamedTuple):
    rows: Indices
    is_sample: bool = False  # some points in view go without

    def legend(self, text: str) -> str:
        return f"sampled: {text}" if self.is_sample else text


def points_to_mark(xy: Floats, context: DrawContext) -> Marked:
    """A crowd is thinned only where it is dense, so a point on its own keeps its mark."""
    if len(xy) <= _NEVER_CROWDED:
        return Marked(np.arange(len(xy)))
    in_view = np.flatnonzero(context.bounds.contains(xy))
    visible = xy[in_view]
    thinned = _one_per_cell(visible, context)
    if len(visible) <= _MAX_CHECKED_FOR_REPEATS:
        places = one_per_place(visible)
        room = np.clip(_MAX_PLACES_PER_CELL * len(thinned), _NEVER_CROWDED, _MAX_UNCROWDED)
        if len(places) <= room:
            return Marked(in_view[places])
    return Marked(in_view[thinned], is_sample=True)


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


def halo_span(xy: Floats) -> tuple[float, float] | None:
    """From where to where along x the points are so dense that a curve would be lost in them."""
    if len(xy) <= _DENSE_CROWD:
        return None
    sample = xy[evenly_spaced_rows(len(xy), _DENSE_CROWD)[_SHUFFLED]]
    xs, ys = sample[sample[:, 0].argsort(kind="stable")].T
    if np.median(np.abs(np.diff(ys))) <= _MIN_SCATTER * np.ptp(ys):
        return None  # a halo would wipe out so thin a band
    return float(xs[_POINTS_PAST_HALO]), float(xs[-1 - _POINTS_PAST_HALO])


def one_per_place(xy: Floats) -> Indices:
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
