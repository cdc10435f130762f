"""A sentence in a strip under the canvas, where it covers nothing."""

from dataclasses import dataclass

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPainter

from explorer.core.report import Status
from explorer.ui.paint.plain_text import (
    draw_text_background,
    draw_wrapped_text,
    elided,
    wrapped_size,
)
from explorer.ui.theme import Theme, font_metrics

# In pixels: from the text to the strip's edges, and from the text to its own border.
_MARGINS = QMarginsF(18, 3, 18, 4)
_PADDING = QMarginsF(10, 2, 10, 2)
_LINE_FILL = 0.85  # the share of a line that wrapped text can count on filling
# With these, nothing is wrong: at most, the user has more to click.
_CALM_STATUSES: tuple[Status, ...] = ("ok", "no-points", "needs-two-classes", "needs-landmarks")


@dataclass(frozen=True)
class Message:
    text: str
    rect: QRectF
    is_warning: bool


def is_warning(status: Status) -> bool:
    return status not in _CALM_STATUSES


def strip_height(text: str, width: float, theme: Theme) -> int:
    """The height that a strip of this width needs for the text."""
    if not text:
        return 0
    _, height = wrapped_size(text, theme.small_text_size, width - 2 * _MARGINS.left())
    return round(height + _MARGINS.top() + _MARGINS.bottom())


def lay_out_message(text: str, status: Status, strip: QRectF, theme: Theme) -> Message:
    """A text that is too long for the strip is cut short."""
    size = theme.small_text_size
    room = strip.marginsRemoved(_MARGINS)
    if strip_height(text, strip.width(), theme) > strip.height():
        lines = max(round(room.height() / font_metrics(size).lineSpacing()), 1)
        text = elided(text, size, _LINE_FILL * lines * room.width())
    width, height = wrapped_size(text, size, room.width())
    rect = QRectF(0, 0, width + 2, height)  # wider, so that rounding cannot wrap it differently
    rect.moveCenter(room.center())
    return Message(text, rect, is_warning(status))


def paint_message(painter: QPainter, message: Message, theme: Theme) -> None:
    outline = theme.colour("hinge" if message.is_warning else "edge")
    size = theme.small_text_size
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    border = message.rect.marginsAdded(_PADDING)
    draw_text_background(painter, border, theme.colour("chrome"), outline)
    draw_wrapped_text(painter, message.text, message.rect, theme.colour("ink"), size)
