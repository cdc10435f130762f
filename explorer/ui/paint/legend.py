"""The key to a figure's marks: beside the title if it fits there, else at the top of the plot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from explorer.core.figures import Arrow, Curve, Dots, Mark
from explorer.ui.paint.marks import line_width
from explorer.ui.paint.plain_text import plate, shortened, text_width, write
from explorer.ui.paint.strokes import stroke
from explorer.ui.paint.symbols import draw_symbol
from explorer.ui.theme import Theme

Entry = tuple[Mark, str, float, int]  # the mark, its text, its left edge and its row


def _swatch(mark: Mark, theme: Theme) -> float:
    return theme.small_text * (1.9 if isinstance(mark, Curve | Arrow) else 1.4)


@dataclass(frozen=True)
class Legend:
    entries: Sequence[Entry]
    room: QRectF
    inside: bool

    @classmethod
    def of(cls, marks: Sequence[Mark], header: QRectF, plot: QRectF, theme: Theme) -> "Legend":
        size, most = theme.small_text, plot.width() - 16
        entries, left, row, width = [], 0.0, 0, 0.0
        for mark in {(mark.legend, mark.role): mark for mark in marks if mark.legend}.values():
            text = shortened(mark.legend, size, min(20 * size, most - 3 * size))
            span = _swatch(mark, theme) + text_width(text, size)
            if left and left + span > most:
                left, row = 0.0, row + 1
            entries.append((mark, text, left, row))
            width, left = max(width, left + span), left + span + 0.9 * size
        if entries and (row or width > header.width()):
            room = QRectF(plot.left() + 8, plot.top() + 5, width, 1.4 * size * (row + 1))
            return cls(entries, room, inside=True)
        room = QRectF(header.right() - width, header.top(), width, header.height())
        return cls(entries, room, inside=False)

    def paint(self, painter: QPainter, theme: Theme) -> None:
        room, size = self.room, theme.small_text
        if self.inside:
            plate(painter, room.adjusted(-4, -1, 4, 1), theme.colour("paper", 0.85))
        for mark, text, left, row in self.entries:
            x = room.left() + left
            y = room.top() + (row + 0.5) * room.height() / (self.entries[-1][3] + 1)
            end = x + _swatch(mark, theme) - 0.35 * size
            if isinstance(mark, Curve | Arrow):
                line, dashed = np.array([[x, y], [end, y]]), getattr(mark, "dashed", False)
                stroke(
                    painter, line, room, theme.colour(mark.role), line_width(theme, mark), dashed
                )
            elif isinstance(mark, Dots):
                _paint_dot(painter, mark, QPointF((x + end) / 2, y), theme)
            else:
                patch = QRectF(x, y - size / 3, end - x, size / 1.5)
                painter.fillRect(patch, theme.colour(mark.role, 0.3))
            write(painter, text, (x + _swatch(mark, theme), y), theme.colour("muted"), size)


def _paint_dot(painter: QPainter, mark: Dots, at: QPointF, theme: Theme) -> None:
    """A ring or a box goes round a point, as in the plot, which tells it from a hollow point."""
    size = theme.small_text
    if mark.shape in ("ring", "box"):
        draw_symbol(painter, at, theme, "frame", "disc", 0.45 * size)
    across = size * (0.75 if mark.shape == "disc" else 0.55)
    draw_symbol(painter, at, theme, mark.role, mark.shape, across, mark.hollow is not None)
