"""A sentence at the foot of the canvas."""

from dataclasses import dataclass

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPainter

from explorer.core.report import Status
from explorer.ui.paint.plain_text import draw_text_background, draw_wrapped_text, wrapped_size
from explorer.ui.theme import Theme

# In pixels: from the text to the plot's border, and from the text to its own.
_SIDE_MARGIN = 22
_BOTTOM_MARGIN = 16
_PADDING = QMarginsF(11, 6, 11, 6)
# With these, nothing is wrong: at most, the user has more to click.
_CALM_STATUSES: tuple[Status, ...] = ("ok", "no-points", "needs-two-classes", "needs-landmarks")


@dataclass(frozen=True)
class Message:
    text: str
    rect: QRectF
    is_warning: bool


def lay_out_message(text: str, status: Status, plot_rect: QRectF, theme: Theme) -> Message:
    width, height = wrapped_size(text, theme.text_size, plot_rect.width() - 2 * _SIDE_MARGIN)
    width += 2  # so that rounding cannot wrap it differently
    left = plot_rect.center().x() - width / 2
    top = plot_rect.bottom() - height - _BOTTOM_MARGIN
    return Message(text, QRectF(left, top, width, height), is_warning=status not in _CALM_STATUSES)


def paint_message(painter: QPainter, message: Message, theme: Theme) -> None:
    fill = theme.colour("chrome", 0.95)
    outline = theme.colour("hinge" if message.is_warning else "edge")
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_text_background(painter, message.rect.marginsAdded(_PADDING), fill, outline)
    draw_wrapped_text(painter, message.text, message.rect, theme.colour("ink"), theme.text_size)
