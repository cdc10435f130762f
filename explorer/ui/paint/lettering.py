"""Text. It is always drawn as plain text, so nothing that a user types is taken for markup."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from explorer.ui.theme import Style, font, metrics

_WRAPPED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
# Where a label may sit, as the direction from its place; the first that is free is taken.
_SIDES = ((1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1))


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool = False) -> float:
    return metrics(size, bold).horizontalAdvance(text)


def shortened(text: str, size: int, room: float, bold: bool = False) -> str:
    text = " ".join(text.splitlines())
    if text_width(text, size, bold) <= room:
        return text
    return metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, room)


def write(
    painter: QPainter,
    text: str,
    at: tuple[float, float],
    colour: QColor,
    size: int,
    align: float = 0.0,
    bold: bool = False,
) -> None:
    """`at` is level with the middle of the text. `align` is 0 for its left end, 1 for its right."""
    painter.setFont(font(size, bold))
    painter.setPen(colour)
    left = at[0] - align * text_width(text, size, bold) if align else at[0]
    painter.drawText(QPointF(round(left), round(at[1] + 0.36 * size)), text)


@lru_cache(maxsize=64)
def wrapped_size(text: str, size: int, width: float) -> tuple[float, float]:
    if not text:
        return 0.0, 0.0
    bounds = metrics(size).boundingRect(QRectF(0, 0, width, 1e4), _WRAPPED, text)
    return bounds.width(), bounds.height()


def write_wrapped(painter: QPainter, text: str, rect: QRectF, colour: QColor, size: int) -> None:
    painter.setFont(font(size))
    painter.setPen(colour)
    painter.drawText(rect, _WRAPPED, text)


def plate(painter: QPainter, rect: QRectF, fill: QColor, rim: QColor | None = None) -> None:
    painter.setPen(Qt.PenStyle.NoPen if rim is None else rim)
    painter.setBrush(fill)
    painter.drawRoundedRect(rect, 5, 5)


def place_labels(
    painter: QPainter,
    labels: Sequence[tuple[QPointF, str, str]],
    rect: QRectF,
    style: Style,
    taken: list[QRectF],
) -> None:
    """Each label is a place, a text and a role. One with no free side is left out."""
    size, gap = style.text, 0.62 * style.point
    for at, text, role in labels:
        bold = role != "muted"
        text = shortened(text, size, rect.width() / 1.5, bold)
        width, height = text_width(text, size, bold) + 6, size + 4
        for reach, (dx, dy) in ((reach, side) for reach in (gap, 2.6 * gap) for side in _SIDES):
            reach *= 1 if dx and dy else 1.5
            spot = QRectF(0, 0, width, height)
            spot.moveCenter(at + QPointF(dx * (reach + width / 2), dy * (reach + height / 2)))
            if rect.contains(spot) and not any(spot.intersects(other) for other in taken):
                taken.append(spot)
                plate(painter, spot, style.colour("paper", 0.72))
                write(
                    painter,
                    text,
                    (spot.left() + 3, spot.center().y()),
                    style.colour(role),
                    size,
                    0,
                    bold,
                )
                break
