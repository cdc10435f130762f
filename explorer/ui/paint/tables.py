"""Matrices and tables, as large as their room allows."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from explorer.core.figures import TextTable
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.plain_text import plate, text_width, write
from explorer.ui.theme import Theme

_UNIT = 20  # the text size at which a sheet is measured
_ROW, _PAD, _GAP = 1.3, 0.6, 0.4  # in text sizes


def _columns(grid: TextTable) -> list[float]:
    return [
        max(text_width(cell, _UNIT, True) for cell in column) / _UNIT + _PAD
        for column in zip(*grid.cells, strict=True)
    ]


def _extent(block: TextTable | str) -> tuple[float, float]:
    if isinstance(block, str):
        return text_width(block, _UNIT) / _UNIT, _ROW
    return sum(_columns(block)), _ROW * len(block.cells)


def paint_sheet(
    painter: QPainter, sheet: Sequence[Sequence[TextTable | str]], rect: QRectF, theme: Theme
) -> list[tuple[Floats, Indices]]:
    """Returns the middles of the cells that stand for points, and those points."""
    extents = [[_extent(block) for block in line] for line in sheet]
    widths = [sum(w + _GAP for w, _ in line) - _GAP for line in extents]
    heights = [max(h for _, h in line) for line in extents]
    named = [_ROW * any(isinstance(b, TextTable) and bool(b.name) for b in line) for line in sheet]
    total = sum(heights) + sum(named) + _GAP * (len(sheet) - 1)
    size = max(int(min(rect.width() / max(widths), rect.height() / total, 1.4 * theme.text)), 4)
    top, owners = rect.center().y() - total * size / 2, []
    for line, sizes, width, height, name in zip(
        sheet, extents, widths, heights, named, strict=True
    ):
        left, top = rect.center().x() - width * size / 2, top + name * size
        for block, (w, h) in zip(line, sizes, strict=True):
            room = QRectF(left, top + (height - h) * size / 2, w * size, h * size)
            if isinstance(block, str):
                write(painter, block, (left, room.center().y()), theme.colour("ink"), size)
            else:
                above = room.center().x(), top - 0.62 * size
                write(painter, block.name, above, theme.colour(block.role), size, 0.5, bold=True)
                owners += _paint_grid(painter, block, room, size, theme)
            left += (w + _GAP) * size
        top += (height + _GAP) * size
    return owners


def _paint_grid(
    painter: QPainter, grid: TextTable, room: QRectF, size: int, theme: Theme
) -> list[tuple[Floats, Indices]]:
    edges = room.left() + size * np.cumsum([0, *_columns(grid)])
    middles, height, owners = (edges[:-1] + edges[1:]) / 2, _ROW * size, []
    for row, column in grid.highlighted:
        cell = QRectF(edges[column], room.top() + row * height, np.diff(edges)[column], height)
        plate(painter, cell.adjusted(1, 1, -1, -1), theme.colour("highlight", 0.3))
    for row, cells in enumerate(grid.cells):
        heads, level = grid.header and not row, room.top() + (row + 0.5) * height
        for middle, text in zip(middles, cells, strict=True):
            write(
                painter,
                text,
                (middle, level),
                theme.colour("muted" if heads else grid.role),
                size,
                0.5,
                heads,
            )
        if grid.rows:
            at = np.array([(middle, level) for middle in middles[: len(grid.rows)]])
            owners.append((at, np.array(grid.rows)))
    painter.setPen(QPen(theme.colour("frame" if grid.header else grid.role), 1.5))
    if grid.header:
        painter.drawLine(room.topLeft() + QPointF(0, height), room.topRight() + QPointF(0, height))
    for x, lip in ((room.left(), size / 3), (room.right(), -size / 3)) * grid.brackets:
        ends = (x + lip, room.top()), (x, room.top()), (x, room.bottom()), (x + lip, room.bottom())
        painter.drawPolyline([QPointF(*end) for end in ends])
    return owners
