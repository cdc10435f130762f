"""What lies under the mouse."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF

from explorer.core.figures import Dots, Handle, HeightField, NetworkDiagram
from explorer.maths.numerics.arrays import Floats, Indices, Mask
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.diagram_layout import lay_out_diagram
from explorer.ui.paint.layout import FigureLayout
from explorer.ui.paint.surface import hidden_dots
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.theme import Theme

# How near the mouse must be to a thing's middle, in point diameters. All reach beyond its edge.
_HANDLE_REACH = 1.0
_POINT_REACH = 0.8
_DOT_REACH = 0.9
_CELL_REACH = 1.8


def pixel_of(position: QPointF) -> Floats:
    return np.array([position.x(), position.y()])


def handle_at(pixel: Floats, layout: FigureLayout) -> Handle | None:
    """The nearest handle within reach."""
    if not layout.handles:
        return None
    distances = [np.hypot(*(placed.pixel - pixel)) for placed in layout.handles]
    nearest = int(np.argmin(distances))
    if distances[nearest] > _HANDLE_REACH * layout.theme.point_size:
        return None
    return layout.handles[nearest].handle


def unit_at(pixel: Floats, layout: FigureLayout) -> int | None:
    """The hidden unit, if the figure is a network's diagram."""
    for mark in layout.figure.marks:
        if isinstance(mark, NetworkDiagram):
            return lay_out_diagram(mark, layout.plot_rect, layout.theme).unit_at(QPointF(*pixel))
    return None


def point_at(pixel: Floats, xy: Floats, transform: Transform2D, theme: Theme) -> int | None:
    """The row of the nearest of the canvas's (n, 2) points within reach. The top one wins a tie."""
    position = transform.position(pixel)
    reach = _POINT_REACH * theme.point_size / np.abs(transform.scale)  # along x and y
    # Most of a large set is ruled out by x alone, which is quick.
    rows = np.flatnonzero(np.abs(xy[:, 0] - position[0]) <= reach[0])[::-1]
    distances = np.hypot(*((xy[rows] - position) / reach).T)  # in reaches
    if len(rows) and distances.min() <= 1:
        return int(rows[distances.argmin()])
    return None


def linked_point_at(pixel: Floats, layout: FigureLayout, point_count: int) -> int | None:
    """The row of the point that a panel's dot or table cell stands for."""
    reach = layout.theme.point_size * (_CELL_REACH if layout.tables else _DOT_REACH)
    with np.errstate(all="ignore"):
        for pixels, rows in _linked_pixels(layout, pixel, reach):
            distances = np.nan_to_num(np.hypot(*(pixels - pixel).T), nan=np.inf)
            nearest = distances.argmin()
            # A figure can still show a point that has just been deleted.
            if distances[nearest] <= reach and rows[nearest] < point_count:
                return int(rows[nearest])
    return None


def _linked_pixels(
    layout: FigureLayout, pixel: Floats, reach: float
) -> Iterator[tuple[Floats, Indices]]:
    """Groups of (n, 2) pixels in sight that stand for points, with the rows of those points."""
    if layout.tables:
        for table in layout.tables.tables:
            yield from table.point_cells()
    for mark in layout.figure.marks:
        if isinstance(mark, Dots) and mark.rows is not None and len(mark.positions):
            pixels = layout.transform.pixels(mark.positions)
            near = np.flatnonzero(np.hypot(*(pixels - pixel).T) <= reach)
            seen = near[~_behind_surface(mark.positions[near], layout)]
            if len(seen):
                yield pixels[seen], mark.rows[seen]


def _behind_surface(positions: Floats, layout: FigureLayout) -> Mask:
    """A dot still shows through a translucent surface."""
    hidden = np.zeros(len(positions), dtype=bool)
    for mark in layout.figure.marks:
        if isinstance(mark, HeightField) and mark.opacity == 1 and len(positions):
            assert isinstance(layout.transform, Camera)
            hidden |= hidden_dots(mark, layout.transform, positions)
    return hidden
