"""Text. It is always drawn as plain text, so nothing that a user types is taken for markup.

A `size` is the font's size in pixels.
"""

import re
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from explorer.ui.theme import font, font_metrics

_CENTRED_AND_WRAPPED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
_BASELINE_DROP = 0.36  # from the middle of a capital to the baseline, in text sizes
_UNLIMITED_HEIGHT = 1e4
_CORNER_RADIUS = 5

# Slide programs end a line with U+000B. XML forbids that, and the rest of these.
_LINE_BREAKS = re.compile("[\x0b\x0c]")
_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@lru_cache(maxsize=4096)
def printable(text: str) -> str:
    return _FORBIDDEN_IN_XML.sub("", _LINE_BREAKS.sub("\n", text))


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, *, bold: bool = False) -> float:
    return font_metrics(size, bold=bold).horizontalAdvance(printable(text))


def elided(text: str, size: int, max_width: float, *, bold: bool = False) -> str:
    """The text on one line, cut short with an ellipsis if it is too wide."""
    line = " ".join(text.splitlines())
    if text_width(line, size, bold=bold) <= max_width:
        return line
    return font_metrics(size, bold=bold).elidedText(line, Qt.TextElideMode.ElideRight, max_width)


def draw_text(
    painter: QPainter,
    text: str,
    anchor: tuple[float, float],
    colour: QColor,
    size: int,
    *,
    align: Literal["left", "centre", "right"] = "left",
    bold: bool = False,
) -> None:
    """Draws one line, whose middle is level with the anchor."""
    x, y = anchor
    if align == "centre":
        x -= text_width(text, size, bold=bold) / 2
    elif align == "right":
        x -= text_width(text, size, bold=bold)
    baseline = y + _BASELINE_DROP * size
    painter.setFont(font(size, bold=bold))
    painter.setPen(colour)
    painter.drawText(QPointF(round(x), round(baseline)), printable(text))


@lru_cache(maxsize=64)
def wrapped_size(text: str, size: int, max_width: float) -> tuple[float, float]:
    """The width and height that `draw_wrapped_text` needs."""
    if not text:
        return 0.0, 0.0
    available = QRectF(0, 0, max_width, _UNLIMITED_HEIGHT)
    needed = font_metrics(size).boundingRect(available, _CENTRED_AND_WRAPPED, printable(text))
    return needed.width(), needed.height()


def draw_wrapped_text(
    painter: QPainter, text: str, rect: QRectF, colour: QColor, size: int
) -> None:
    """Draws a paragraph, centred in the rectangle."""
    painter.setFont(font(size))
    painter.setPen(colour)
    # In an SVG, the clip that Qt would set stays on for whatever is drawn next.
    flags = _CENTRED_AND_WRAPPED | Qt.TextFlag.TextDontClip.value
    painter.drawText(rect, flags, printable(text))


def draw_text_background(
    painter: QPainter, rect: QRectF, fill: QColor, outline: QColor | None = None
) -> None:
    painter.setPen(Qt.PenStyle.NoPen if outline is None else outline)
    painter.setBrush(fill)
    painter.drawRoundedRect(rect, _CORNER_RADIUS, _CORNER_RADIUS)
