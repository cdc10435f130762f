"""A height over a rectangle, as a 3-D figure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.figures import Curve, Figure, Labels, Mark, Polygons, Volume, segments_between
from explorer.core.roles import Role
from explorer.labs.common.marks import grid_axes
from explorer.maths.numerics.arrays import Floats, Indices

_DEFAULT_CELLS = 30  # along each side: more look smoother, and take longer to sort and paint
_CAMERAS = {"start": (-62.0, 22.0), "edge-on": (-90.0, 0.0), "above": (-90.0, 90.0)}
# The box runs from −1 to 1 in x and y. These are in the same units.
_HALF_HEIGHT = 0.6
_VIEW_RADIUS = 1.42  # just over √2, so the whole width of the floor fits at any azimuth
_LABEL_DISTANCE = 1.3  # puts an axis's name just outside its edge


@dataclass(frozen=True)
class SurfacePlot:
    """Maps a rectangle, and heights from `low` to `high`, onto a box about the origin."""

    bounds: Bounds
    low: float
    high: float

    def axes(self, cells: int = _DEFAULT_CELLS) -> tuple[Floats, Floats]:
        """The x and the y values at which to sample a mesh with this many cells along each side."""
        return grid_axes(self.bounds, cells + 1, cells + 1)

    def to_3d(self, xy: Floats, heights: Floats | float) -> Floats:
        """Positions of shape (..., 2) and their heights, as (..., 3). Heights stop at the box."""
        floor_xy = 2 * (xy - self.bounds.centre) / self.bounds.size
        height_range = self.high - self.low or 1.0
        z = 2 * (np.asarray(heights) - self.low) / height_range - 1
        z = np.broadcast_to(_HALF_HEIGHT * z.clip(-1, 1), floor_xy.shape[:-1])
        return np.concatenate([floor_xy, z[..., None]], axis=-1)

    def mesh(self, heights: Floats, role: Role, shades: Indices, opacity: float = 1.0) -> Polygons:
        """The surface of `heights`, sampled on `axes`, with one shade per cell.

        Cells wholly above or below the box are left out.
        """
        xs, ys = self.axes(len(heights) - 1)
        grid = np.stack(np.meshgrid(xs, ys), axis=-1)
        nodes = self.to_3d(grid, heights)
        cells = np.stack([nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]], axis=2)
        corners = cell_corners(heights)
        inside = (corners.min(axis=0) <= self.high) & (corners.max(axis=0) >= self.low)
        return Polygons(cells[inside], role, shades=shades[inside], opacity=opacity)

    def figure(self, marks: Sequence[Mark], names: Sequence[str], note: str = "") -> Figure:
        """The marks in a frame, whose x, y and height axes have these three names."""
        volume = Volume(np.zeros(3), _VIEW_RADIUS, _CAMERAS)
        return Figure(marks=[*self._frame(names), *marks], volume=volume, note=note)

    def _frame(self, names: Sequence[str]) -> Iterator[Mark]:
        """The edges of the floor, one upright axis, and their labels."""
        x_name, y_name, height_name = names
        floor = self.to_3d(self.bounds.corners, self.low)
        top = self.to_3d(self.bounds.corners[0], self.high)
        yield Curve(segments_between(floor, np.roll(floor, 1, axis=0)), "frame", width=0.4)
        yield Curve(np.array([floor[0], top]), "frame", width=0.4)

        edge_middles = (floor[:2] + floor[1:3]) / 2
        beside_edges = edge_middles * [_LABEL_DISTANCE, _LABEL_DISTANCE, 1]
        top_text = f"{height_name} = {formatting.number(self.high, 3)}"
        texts = [x_name, y_name, top_text, formatting.number(self.low, 3)]
        yield Labels(np.array([*beside_edges, top, floor[0]]), "muted", texts=texts)


def cell_corners(heights: Floats) -> Floats:
    """The heights at the corners of each cell of a grid, with shape (4, rows − 1, columns − 1)."""
    return np.stack([heights[:-1, :-1], heights[:-1, 1:], heights[1:, 1:], heights[1:, :-1]])
