"""The marks that fill an area: heat maps and polygons."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat
from operator import itemgetter

import numpy as np
from pyqtgraph.functions import ndarray_to_qimage
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen

from explorer.core.figures import Heatmap, Polygons
from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.primitives import MAX_PIXEL, draw_polygon, pack_colours
from explorer.ui.paint.transforms import Transform
from explorer.ui.theme import Theme

_EDGE_OPACITY = 0.7


def paint_heatmap(painter: QPainter, mark: Heatmap, transform: Transform, theme: Theme) -> None:
    colours = _heatmap_colours(theme, mark.role).take(mark.shades[::-1])  # top row first
    image = ndarray_to_qimage(colours, QImage.Format.Format_RGB32)
    corners = transform.pixels(mark.positions).clip(-MAX_PIXEL, MAX_PIXEL)
    (left, bottom), (right, top) = corners.tolist()
    # The corners are the middles of the outer samples, so the image reaches half a sample further.
    half_x = (right - left) / (image.width() - 1) / 2
    half_y = (bottom - top) / (image.height() - 1) / 2
    target = QRectF(left, top, right - left, bottom - top)
    target.adjust(-half_x, -half_y, half_x, half_y)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(target, image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


@cache
def _heatmap_colours(theme: Theme, role: Role) -> Indices:
    return pack_colours(theme.ramp(role, pale=True))


def paint_polygons(
    painter: QPainter, marks: Sequence[Polygons], transform: Transform, theme: Theme
) -> None:
    """In 3-D, the polygons of all the marks are drawn together, from the back to the front."""
    queue: list[tuple[float, Floats, int, Polygons]] = []  # nearness, corners, colour and mark
    for mark in marks:
        if not len(mark.positions):
            continue
        pixels = transform.pixels(mark.positions).clip(-MAX_PIXEL, MAX_PIXEL)
        finite = np.isfinite(pixels).all(axis=(1, 2))
        if isinstance(transform, Camera):
            nearness = mark.positions.mean(axis=1) @ transform.towards_eye
        else:
            nearness = np.zeros(len(pixels))
        colours = _polygon_colours(mark, theme)
        queue += zip(
            nearness[finite].tolist(), pixels[finite], colours[finite].tolist(), repeat(mark)
        )

    previous_mark = None
    for _, corners, colour, mark in sorted(queue, key=itemgetter(0)):
        if mark is not previous_mark:
            _set_edge_style(painter, mark, theme)
            previous_mark = mark
        painter.setBrush(_brush(colour))
        draw_polygon(painter, corners)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _polygon_colours(mark: Polygons, theme: Theme) -> Indices:
    """Each polygon's colour, as 0xAARRGGBB."""
    if mark.shades is None:
        return np.full(len(mark.positions), theme.colour(mark.role, mark.opacity).rgba())
    return pack_colours(theme.ramp(mark.role)[mark.shades], mark.opacity)


def _set_edge_style(painter: QPainter, mark: Polygons, theme: Theme) -> None:
    # Antialiasing the edges of cells that touch would show their seams.
    antialiased = mark.edged or len(mark.positions) == 1
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, antialiased)
    if mark.edged:
        painter.setPen(QPen(theme.colour(mark.role, _EDGE_OPACITY), 1))
    else:
        painter.setPen(Qt.PenStyle.NoPen)


@lru_cache(maxsize=2048)
def _brush(colour: int) -> QBrush:
    return QBrush(QColor.fromRgba(colour))
