"""A label whose text may hold formulas between dollar signs, and never any other markup."""

import math

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.ui.paint.rich_text import RichText, TextStyle, rich_text
from explorer.ui.theme import Theme

_PREFERRED_WIDTH = 600  # pixels, before it wraps


class RichLabel(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.text = ""
        self._theme = Theme()
        self._style = TextStyle(self._theme.text_size)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_text(self, text: str, theme: Theme, style: TextStyle | None = None) -> None:
        style = style or TextStyle(theme.text_size)
        if (text, theme, style) == (self.text, self._theme, self._style):
            return
        self.text = text
        self._theme = theme
        self._style = style
        self.setAccessibleDescription(text)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        laid_out = self._laid_out(_PREFERRED_WIDTH)
        return QSize(math.ceil(laid_out.width) + 1, math.ceil(laid_out.height))

    def heightForWidth(self, width: int) -> int:
        return math.ceil(self._laid_out(width).height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._laid_out(self.width()).paint(painter, QPointF())

    def _laid_out(self, width: int) -> RichText:
        return rich_text(self.text, self._style, max(width, self._style.size), self._theme)
