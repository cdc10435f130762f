"""A choice's options, as a row of lettered cards."""

import math
import string
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.core.roles import Role
from explorer.ui.paint.plain_text import draw_text
from explorer.ui.paint.rich_text import RichText, TextStyle, rich_text
from explorer.ui.theme import Theme
from explorer.ui.widgets.basic import Button

_GAP = 8
_PADDING = 5
_CORNER_RADIUS = 7
_LETTER_WIDTH = 1.9  # in text sizes
_MIN_CARD_WIDTH = 11  # likewise
_MAX_COLUMNS = 5
_TINT = 0.12


class Card(NamedTuple):
    text: str
    role: Role | None = None  # of its outline, if it stands out
    sign: str = ""  # in place of its letter


class OptionButton(Button):
    def __init__(self, letter: str, parent: QWidget) -> None:
        super().__init__(letter)
        self.setParent(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.card = Card("")
        self.theme = Theme()

    def laid_out(self, width: float) -> RichText:
        size = self.theme.text_size
        room = max(width - _LETTER_WIDTH * size - _PADDING, size)
        return rich_text(self.card.text or " ", TextStyle(size), room, self.theme)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.theme
        role = self.card.role
        is_pointed_at = self.isEnabled() and (self.underMouse() or self.hasFocus())
        outline = theme.colour("ink" if is_pointed_at else role or "edge")
        indent = _LETTER_WIDTH * theme.text_size
        text = self.laid_out(self.width())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(outline, 2 if role else 1))
            painter.setBrush(theme.colour(role, _TINT) if role else theme.colour("chrome"))
            box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
            painter.drawRoundedRect(box, _CORNER_RADIUS, _CORNER_RADIUS)
            anchor = (indent / 2 + 1, self.height() / 2)
            letter = self.card.sign or self.text()
            colour = theme.colour(role or "accent")
            draw_text(painter, letter, anchor, colour, theme.text_size, align="centre", bold=True)
            text.paint(painter, QPointF(indent, (self.height() - text.height) / 2))


class Options(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[OptionButton] = []

    def set_cards(self, cards: Sequence[Card], theme: Theme) -> None:
        while len(self.buttons) > len(cards):
            button = self.buttons.pop()
            button.hide()
            button.deleteLater()
        for index in range(len(self.buttons), len(cards)):
            button = OptionButton(string.ascii_uppercase[index], self)
            button.clicked.connect(lambda *_, index=index: self.chosen.emit(index))
            button.setToolTip("")
            button.show()
            self.buttons.append(button)
        for button, card in zip(self.buttons, cards, strict=True):
            if (button.card, button.theme) != (card, theme):
                button.card = card
                button.theme = theme
                button.setAccessibleName(f"{button.text()}: {card.text} {card.sign}".strip())
                button.update()
        self._place_buttons()

    def heightForWidth(self, width: int) -> int:
        boxes = self._boxes(width)
        return math.ceil(boxes[-1].bottom()) if boxes else 0

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_buttons()

    def _place_buttons(self) -> None:
        for button, box in zip(self.buttons, self._boxes(self.width()), strict=True):
            button.setGeometry(box.toRect())

    def _boxes(self, width: int) -> list[QRectF]:
        """All of one size, so that none looks likelier, in as few rows as will do."""
        count = len(self.buttons)
        if not count:
            return []
        fitting = width // (_MIN_CARD_WIDTH * self.buttons[0].theme.text_size)
        rows = math.ceil(count / min(max(fitting, 1), _MAX_COLUMNS))
        columns = math.ceil(count / rows)
        card_width = (width - _GAP * (columns - 1)) // columns
        height = math.ceil(max(each.laid_out(card_width).height for each in self.buttons))
        height += 2 * _PADDING
        places = (divmod(index, columns) for index in range(count))
        return [
            QRectF(column * (card_width + _GAP), row * (height + _GAP), card_width, height)
            for row, column in places
        ]
