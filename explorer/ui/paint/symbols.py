"""Dots. A few are drawn one by one; a crowd is stamped from a sheet of ready-drawn ones."""

from functools import lru_cache

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPainterPath, QPen, QPixmap, QTransform

from explorer.core import limits
from explorer.core.figures import SHADES, Dots
from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.theme import Theme

# pyqtgraph's name for each class's symbol, and the size at which it looks as heavy as a disc.
_CLASS_SYMBOLS = (
    *(("o", 1.0), ("t1", 1.15), ("s", 0.88), ("d", 1.35), ("t", 1.15), ("p", 1.15)),
    *(("star", 1.45), ("+", 1.2), ("t2", 1.15), ("h", 1.1), ("t3", 1.15), ("x", 1.2)),
)
_SHAPES = {"ring": ("o", 1.85), "box": ("s", 1.75), "cross": ("x", 1.3)}
_CROWD = 80
_MOST_ENLARGED = 2000
_fragments = PrimitiveArray(QPainter.PixmapFragment, 10)


@lru_cache(maxsize=256)
def _outline(symbol: str, size: float) -> QPainterPath:
    return QTransform.fromScale(size, size).map(Symbols[symbol])


def draw_symbol(
    painter: QPainter, at: QPointF, theme: Theme, role: Role, shape: str, size: float, code: int = 0
) -> None:
    """`code` is twice the tint, plus one if the dot is hollow."""
    tint, hollow = divmod(code, 2)
    role = f"class{tint}" if role == "class" else role
    kind = _CLASS_SYMBOLS[int(role[5:])] if role.startswith("class") else ("o", 1.0)
    symbol, weight = _SHAPES.get(shape, kind)
    if role == "value":
        colour, rim = QColor(*theme.ramp(role, False)[tint].astype(int).tolist()), "ink"
    else:
        colour, rim = theme.colour(role), "paper"
    if shape in ("ring", "box"):
        painter.setPen(QPen(colour, max(1.0, size / (5.6 if theme.large else 7))))
        painter.setBrush(Qt.BrushStyle.NoBrush)
    elif hollow:
        painter.setPen(QPen(colour, max(1.0, size / 6)))
        painter.setBrush(theme.colour("paper"))
        weight *= 0.85
    else:
        painter.setPen(QPen(theme.colour(rim, 0.85), size / 12))
        painter.setBrush(colour)
    painter.drawPath(_outline(symbol, size * weight).translated(at))


@lru_cache(maxsize=32)
def _stamps(theme: Theme, role: Role, shape: str, size: float, ratio: float) -> tuple[QPixmap, int]:
    count = 2 * {"class": limits.CLASSES, "value": SHADES}.get(role, 1)
    cell = int(size * ratio * (2.05 if shape != "disc" else 1.45 if role == "class" else 1.1)) + 2
    cell += cell % 2
    sheet = QPixmap(cell * count, cell)
    sheet.fill(Qt.GlobalColor.transparent)
    painter = QPainter(sheet)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for code in range(count):
        at = QPointF((code + 0.5) * cell, cell / 2)
        draw_symbol(painter, at, theme, role, shape, size * ratio, code)
    painter.end()
    return sheet, cell


def draw_dots(painter: QPainter, dots: Dots, pixels: Floats, rect: QRectF, theme: Theme) -> None:
    size = round(theme.point * dots.size, 1)
    size = max(size, 13.5) if theme.large and len(pixels) <= _MOST_ENLARGED else size
    x, y, room = *pixels.T, rect.adjusted(-size, -size, size, size)
    rows: Indices = np.flatnonzero(
        (x > room.left()) & (x < room.right()) & (y > room.top()) & (y < room.bottom())
    )
    rows = _uncovered(rows, x - room.left(), y - room.top(), room) if len(rows) > 8000 else rows
    codes = (
        np.zeros(len(rows), dtype=int)
        if dots.colour_indices is None
        else 2 * dots.colour_indices[rows].astype(int)
    )
    codes += 0 if dots.hollow is None else dots.hollow[rows]
    few = len(rows) <= (_CROWD if dots.size >= 1 else 1)  # dots shrink in a crowded scene
    if few or painter.paintEngine().type() != QPaintEngine.Type.Raster:
        for (across, down), code in zip(pixels[rows].tolist(), codes.tolist(), strict=True):
            draw_symbol(painter, QPointF(across, down), theme, dots.role, dots.shape, size, code)
        return
    device = painter.deviceTransform()
    ratio = device.m11()
    sheet, cell = _stamps(theme, dots.role, dots.shape, size, ratio)
    _fragments.resize(len(rows))
    table = _fragments.ndarray()
    table[:] = 0, 0, 0, 0, cell, cell, 1, 1, 0, 1
    table[:, :2], table[:, 2] = np.round(pixels[rows] * ratio), codes * cell
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    painter.setRenderHints(painter.renderHints(), False)
    painter.drawPixmapFragments(*_fragments.drawargs(), sheet)  # type: ignore[call-arg]
    painter.restore()


def _uncovered(rows: Indices, x: Floats, y: Floats, room: QRectF) -> Indices:
    """Only the last dot in each small cell, since it hides the others."""
    cell = 3 if len(rows) > 30_000 else 2
    width, height = int(room.width() / cell) + 1, int(room.height() / cell) + 1
    top = np.full(width * height, -1, dtype=np.int32)
    top[(y[rows] / cell).astype(int) * width + (x[rows] / cell).astype(int)] = rows
    return np.sort(top[top >= 0])
