"""Text. It is always drawn as plain text, so nothing that a user types is taken for markup."""

import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from explorer.ui.theme import font, metrics

_WRAPPED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
# Slide programs end a line with U+000B. XML forbids that, and the rest of these.
_LINE_BREAKS = re.compile("[\x0b\x0c]")
_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@lru_cache(maxsize=4096)
def _printable(text: str) -> str:
    return _FORBIDDEN_IN_XML.sub("", _LINE_BREAKS.sub("\n", text))


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool = False) -> float:
    return metrics(size, bold).horizontalAdvance(_printable(text))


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
    painter.drawText(QPointF(round(left), round(at[1] + 0.36 * size)), _printable(text))


@lru_cache(maxsize=64)
def wrapped_size(text: str, size: int, width: float) -> tuple[float, float]:
    if not text:
        return 0.0, 0.0
    bounds = metrics(size).boundingRect(QRectF(0, 0, width, 1e4), _WRAPPED, _printable(text))
    return bounds.width(), bounds.height()


def write_wrapped(painter: QPainter, text: str, rect: QRectF, colour: QColor, size: int) -> None:
    painter.setFont(font(size))
    painter.setPen(colour)
    painter.drawText(rect, _WRAPPED, _printable(text))


def plate(painter: QPainter, rect: QRectF, fill: QColor, rim: QColor | None = None) -> None:
    painter.setPen(Qt.PenStyle.NoPen if rim is None else rim)
    painter.setBrush(fill)
    painter.drawRoundedRect(rect, 5, 5)
