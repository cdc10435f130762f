"""Hands NumPy arrays to QPainter, without making a Python object for each item.

`PrimitiveArray` is private to pyqtgraph, so no other module uses it.
"""

from functools import cache

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPixmap, QPolygonF

from explorer.maths.numerics.arrays import Floats, Indices

# Qt's rasteriser works in fixed point, so what lies further out is clamped or left undrawn.
MAX_PIXEL = 1e5

# Scratch memory with the layout of a C++ array of each type. Every call overwrites it.
_lines = PrimitiveArray(QLineF, 4)
_fragments = PrimitiveArray(QPainter.PixmapFragment, 10)


def draw_segments(painter: QPainter, segments: Floats) -> None:
    """Draws with the painter's pen. The rows of the (4, n) segments are x1, y1, x2 and y2."""
    _lines.resize(segments.shape[1])
    _lines.ndarray()[:] = segments.T
    painter.drawLines(*_lines.drawargs())


def draw_sprites(painter: QPainter, sheet: QPixmap, sprites: Indices, centres: Floats) -> None:
    """Copies the sheet's numbered squares, which lie in one row, to the (n, 2) centres."""
    side = sheet.height()
    _fragments.resize(len(centres))
    fields = _fragments.ndarray()
    # x, y, sourceLeft, sourceTop, width, height, scaleX, scaleY, rotation, opacity
    fields[:] = (0, 0, 0, 0, side, side, 1, 1, 0, 1)
    fields[:, :2] = centres
    fields[:, 2] = sprites * side
    painter.drawPixmapFragments(*_fragments.drawargs(), sheet)  # type: ignore[call-arg]


def draw_polygon(painter: QPainter, corners: Floats) -> None:
    """Draws the polygon with these (n, 2) corners, with the painter's pen and brush."""
    polygon, memory = _scratch_polygon(len(corners))
    memory[:] = corners
    painter.drawPolygon(polygon)


@cache
def _scratch_polygon(corner_count: int) -> tuple[QPolygonF, Floats]:
    """A polygon, and an array that shares its memory."""
    polygon = create_qpolygonf(corner_count)
    return polygon, ndarray_from_qpolygonf(polygon)


def pack_colours(colours: Floats, opacity: float = 1.0) -> Indices:
    """(n, 3) red, green and blue from 0 to 255, as Qt's 0xAARRGGBB."""
    red, green, blue = colours.clip(0, 255).astype(np.uint32).T
    alpha = np.uint32(round(255 * opacity))
    return alpha << 24 | red << 16 | green << 8 | blue


def corners_of(rect: QRectF) -> Floats:
    """The top left and the bottom right, with shape (2, 2)."""
    return np.array(rect.getCoords()).reshape(2, 2)
