"""The strip of key numbers under the plots."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.figures import Readout
from explorer.ui.paint.lettering import shortened, text_width, write
from explorer.ui.theme import Style

_EDGE = 14


def row_height(style: Style) -> int:
    return round(1.3 * (style.small_text + style.key_number) + 4)


def natural_width(readout: Readout, style: Style) -> float:
    label = text_width(readout.label, style.small_text)
    return max(label, text_width(readout.text, style.key_number, True)) + 1.5 * style.text


def cells(widths: Sequence[float], room: float, style: Style) -> list[QRectF]:
    """Left to right, in as many rows as they need."""
    found, left, top = [], float(_EDGE), 0
    for width in widths:
        if left > _EDGE and left + width - style.text > room:
            left, top = _EDGE, top + row_height(style)
        found.append(QRectF(left, top, min(width, room - left), row_height(style)))
        left += width
    return found


def paint_numbers(
    painter: QPainter, readouts: Sequence[Readout], rooms: Sequence[QRectF], style: Style
) -> None:
    small, big = style.small_text, style.key_number
    for readout, room in zip(readouts, rooms, strict=True):
        label = shortened(readout.label, small, room.width())
        text = shortened(readout.text, big, room.width(), bold=True)
        write(
            painter,
            label,
            (room.left(), room.top() + 0.75 * small + 1),
            style.colour("muted"),
            small,
        )
        at = room.left(), room.bottom() - 0.7 * big - 2
        write(painter, text, at, style.colour(readout.role), big, bold=True)
