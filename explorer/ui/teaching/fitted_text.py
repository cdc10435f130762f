"""A passage in a room of fixed size. It fades in, and shrinks and then scrolls if it must."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from explorer.core.roles import Role
from explorer.ui.paint.rich_text import RichText, TextStyle, rich_text
from explorer.ui.theme import Theme
from explorer.ui.transition import reduced_motion

# In text sizes.
_INDENT = 0.54  # before the text, for the rule
_PADDING = 0.12  # above and below a text that has a tint
_RULE_WIDTH = 0.18
_SMALLEST_SHARE = 0.7  # of the size that was asked for
_SCROLL_BAR_WIDTH = 4  # pixels
_TINT_OPACITY = 0.11
_FADE_MS = 220


def indent(theme: Theme) -> int:
    """The pixels on each side of the text."""
    return round(_INDENT * theme.caption_size)


class FittedText(QWidget):
    def __init__(
        self, name: str, parent: QWidget, *, rule: Role | None = None, tinted: bool = False
    ) -> None:
        """`rule` colours a line down its left side, and its background if it is `tinted`."""
        super().__init__(parent)
        self.text = ""
        self._rule = rule
        self._is_tinted = tinted
        self._theme = Theme()
        self._style = TextStyle(self._theme.caption_size)
        self._scroll = 0.0
        self._opacity = 1.0
        self._fade = QVariantAnimation(self, duration=_FADE_MS)
        self._fade.setStartValue(0.0)
        self._fade.setEndValue(1.0)
        self._fade.valueChanged.connect(self._set_opacity)
        self.setAccessibleName(name)

    @property
    def overflow(self) -> float:
        """The pixels that are out of sight, even at the smallest size."""
        if not self.text:
            return 0
        return max(self._fitted().height + 2 * self._padding - self.height(), 0)

    def set_style(self, style: TextStyle, theme: Theme) -> None:
        if (style, theme) != (self._style, self._theme):
            self._style = style
            self._theme = theme
            self.update()

    def set_text(self, text: str) -> None:
        if text == self.text:
            return
        if not self.text:
            self._scroll = 0.0
            if not reduced_motion():
                self._opacity = 0.0
                self._fade.start()
        self.text = text
        self.setAccessibleDescription(text)
        self.update()

    def size_for(self, text: str, width: int) -> QSize:
        """The room that a text needs in this style, wrapped within a width."""
        if not text:
            return QSize(0, 0)
        laid_out = self._laid_out(text, self._style, width)
        needed_width = math.ceil(laid_out.width + 2 * self._indent) + 1
        return QSize(needed_width, math.ceil(laid_out.height + 2 * self._padding))

    def first_line_level(self, text: str) -> float:
        """How far down a text's first line would be, in this style and width."""
        return self._padding + self._laid_out(text, self._style, self.width()).first_line_level

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.text:
            return
        laid_out = self._fitted()
        height = laid_out.height + 2 * self._padding
        scroll = min(self._scroll, self.overflow)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(self._opacity)
            self._paint_background(painter, height)
            laid_out.paint(painter, QPointF(self._indent, round(self._padding - scroll)))
            if self.overflow:
                share = self.height() / height
                left = self.width() - _SCROLL_BAR_WIDTH
                bar = QRectF(left, share * scroll, _SCROLL_BAR_WIDTH, share * self.height())
                painter.fillRect(bar, self._theme.colour("frame"))

    def wheelEvent(self, event: QWheelEvent) -> None:
        pixels = event.pixelDelta().y() or event.angleDelta().y() / 3
        self._scroll = min(max(self._scroll - pixels, 0), self.overflow)
        self.update()

    @property
    def _indent(self) -> int:
        return indent(self._theme)

    @property
    def _padding(self) -> int:
        return round(_PADDING * self._style.size) if self._is_tinted else 0

    def _laid_out(self, text: str, style: TextStyle, width: int) -> RichText:
        return rich_text(text, style, max(width - 2 * self._indent, style.size), self._theme)

    def _fitted(self) -> RichText:
        style = self._style
        for size in range(style.size, round(_SMALLEST_SHARE * style.size) - 1, -1):
            laid_out = self._laid_out(self.text, replace(style, size=size), self.width())
            if laid_out.height + 2 * self._padding <= self.height():
                break
        return laid_out

    def _paint_background(self, painter: QPainter, height: float) -> None:
        if self._rule is None:
            return
        rule_width = round(_RULE_WIDTH * self._theme.caption_size)
        painter.setPen(Qt.PenStyle.NoPen)
        if self._is_tinted:
            painter.setBrush(self._theme.colour(self._rule, _TINT_OPACITY))
            painter.drawRoundedRect(QRectF(0, 0, self.width(), height), rule_width, rule_width)
        painter.fillRect(QRectF(0, 0, rule_width, height), self._theme.colour(self._rule))

    def _set_opacity(self, opacity: float) -> None:
        self._opacity = opacity
        self.update()
