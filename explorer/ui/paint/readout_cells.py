"""The strip of key numbers under the plots."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.core.report import Readout
from explorer.ui.paint.plain_text import shortened, text_width, write
from explorer.ui.theme import Theme

_EDGE = 14


def row_height(theme: Theme) -> int:
    return round(1.3 * (theme.small_text + theme.key_number) + 4)


def natural_width(readout: Readout, theme: Theme) -> float:
    label = text_width(readout.label, theme.small_text)
    return max(label, text_width(readout.text, theme.key_number, True)) + 1.5 * theme.text


def cells(widths: Sequence[float], room: float, theme: Theme) -> list[QRectF]:
    """Left to right, in as many rows as they need."""
    found, left, top = [], float(_EDGE), 0
    for width in widths:
        if left > _EDGE and left + width - theme.text > room:
            left, top = _EDGE, top + row_height(theme)
        found.append(QRectF(left, top, min(width, room - left), row_height(theme)))
        left += width
    return found


def paint_numbers(
    painter: QPainter, readouts: Sequence[Readout], rooms: Sequence[QRectF], theme: Theme
) -> None:
    small, big = theme.small_text, theme.key_number
    for readout, room in zip(readouts, rooms, strict=True):
        label = shortened(readout.label, small, room.width())
        text = shortened(readout.text, big, room.width(), bold=True)
        write(
            painter,
            label,
            (room.left(), room.top() + 0.75 * small + 1),
            theme.colour("muted"),
            small,
        )
        at = room.left(), room.bottom() - 0.7 * big - 2
        write(painter, text, at, theme.colour(readout.role), big, bold=True)
