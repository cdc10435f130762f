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

_CELLS = 30
_CAMERAS = {"start": (-62.0, 22.0), "edge-on": (-90.0, 0.0), "above": (-90.0, 90.0)}
_HALF_HEIGHT = 0.6


@dataclass(frozen=True)
class SurfacePlot:
    """Maps the box and a range of heights onto a block about the origin."""

    bounds: Bounds
    low: float
    high: float

    def axes(self, cells: int = _CELLS) -> tuple[Floats, Floats]:
        return grid_axes(self.bounds, cells + 1, cells + 1)

    def place(self, xy: Floats, heights: Floats | float) -> Floats:
        flat = 2 * (xy - self.bounds.centre) / self.bounds.size
        up = 2 * (np.asarray(heights) - self.low) / (self.high - self.low or 1.0) - 1
        up = np.broadcast_to(_HALF_HEIGHT * up.clip(-1, 1), flat.shape[:-1])
        return np.concatenate([flat, up[..., None]], axis=-1)

    def mesh(self, heights: Floats, role: Role, shades: Indices, opacity: float = 1.0) -> Polygons:
        """`heights` is sampled on `axes`. Cells wholly above or below the block are left out."""
        nodes = self.place(np.stack(np.meshgrid(*self.axes(len(heights) - 1)), axis=-1), heights)
        cells = np.stack([nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]], axis=2)
        corners = cell_corners(heights)
        inside = (corners.min(axis=0) <= self.high) & (corners.max(axis=0) >= self.low)
        return Polygons(cells[inside], role, shades=shades[inside], opacity=opacity)

    def figure(self, marks: Sequence[Mark], names: Sequence[str], note: str = "") -> Figure:
        space = Volume(np.zeros(3), 1.42, _CAMERAS)
        return Figure(marks=[*self._frame(names), *marks], volume=space, note=note)

    def _frame(self, names: Sequence[str]) -> Iterator[Mark]:
        floor = self.place(self.bounds.corners, self.low)
        top = self.place(self.bounds.corners[0], self.high)
        yield Curve(segments_between(floor, np.roll(floor, 1, axis=0)), "frame", width=0.4)
        yield Curve(np.array([floor[0], top]), "frame", width=0.4)
        edges = (floor[:2] + floor[1:3]) / 2 * [1.3, 1.3, 1]
        top_text = f"{names[2]} = {formatting.number(self.high, 3)}"
        texts = [names[0], names[1], top_text, formatting.number(self.low, 3)]
        yield Labels(np.array([*edges, top, floor[0]]), "muted", texts=texts)


def cell_corners(heights: Floats) -> Floats:
    return np.stack([heights[:-1, :-1], heights[:-1, 1:], heights[1:, 1:], heights[1:, :-1]])
