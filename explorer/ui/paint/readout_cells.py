"""The key numbers under the views. Each has a cell, with its label above its value."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.core.report import Readout
from explorer.ui.paint.plain_text import draw_text, elided, text_width
from explorer.ui.theme import Theme

_LEFT_MARGIN = 14.0  # pixels
_CELL_GAP = 1.5  # in text sizes


def row_height(theme: Theme) -> int:
    return round(1.3 * (theme.small_text_size + theme.key_number_size) + 4)


def natural_width(readout: Readout, theme: Theme) -> float:
    """The width of a cell that shows all of the readout, with the gap after it."""
    label_width = text_width(readout.label, theme.small_text_size)
    value_width = text_width(readout.text, theme.key_number_size, bold=True)
    return max(label_width, value_width) + _CELL_GAP * theme.text_size


def lay_out_cells(widths: Sequence[float], strip_width: float, theme: Theme) -> list[QRectF]:
    """Cells of these widths, from left to right, in as many rows as they need."""
    height = row_height(theme)
    rects = []
    left = _LEFT_MARGIN
    top = 0
    for width in widths:
        right = left + width - theme.text_size  # most of the last gap may overhang
        if left > _LEFT_MARGIN and right > strip_width:
            left = _LEFT_MARGIN
            top += height
        rects.append(QRectF(left, top, min(width, strip_width - left), height))
        left += width
    return rects


def paint_readouts(
    painter: QPainter, readouts: Sequence[Readout], rects: Sequence[QRectF], theme: Theme
) -> None:
    label_size = theme.small_text_size
    value_size = theme.key_number_size
    for readout, rect in zip(readouts, rects, strict=True):
        label = elided(readout.label, label_size, rect.width())
        anchor = (rect.left(), rect.top() + 0.75 * label_size + 1)
        draw_text(painter, label, anchor, theme.colour("muted"), label_size)

        value = elided(readout.text, value_size, rect.width(), bold=True)
        anchor = (rect.left(), rect.bottom() - 0.7 * value_size - 2)
        draw_text(painter, value, anchor, theme.colour(readout.role), value_size, bold=True)
