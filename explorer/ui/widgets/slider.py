"""A slider that jumps to the mouse, and can carry coloured zones."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider

from explorer.ui.theme import Theme
from explorer.ui.widgets.accessibility import VALUE_TEXT, announce


class Slider(QSlider):
    def __init__(self, theme: Theme) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.zones: Sequence[tuple[float, str]] = ()  # where each ends, from 0 to 1, and its role
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumWidth(60)
        self.setProperty(VALUE_TEXT, "")
        self.restyle(theme)

    def restyle(self, theme: Theme) -> None:
        self._theme = theme
        self.setFixedHeight(theme.text + 6)
        self.update()

    def set_value_text(self, text: str) -> None:
        """What a screen reader says in place of the slider's position."""
        if text != self.property(VALUE_TEXT):
            self.setProperty(VALUE_TEXT, text)
            if self.hasFocus():
                announce(self, text)

    def let_go(self) -> None:
        """End a drag before the button is released."""
        with QSignalBlocker(self):
            self.setSliderDown(False)

    def _track(self) -> QRectF:
        knob, thick = self.height() / 2, self.height() / (2.8 if self.zones else 4.5)
        return QRectF(knob, knob - thick / 2, self.width() - 2 * knob, thick)

    def paintEvent(self, event: QPaintEvent) -> None:
        track, colour = self._track(), self._theme.colour
        share = (self.value() - self.minimum()) / (self.maximum() - self.minimum() or 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for end, role in reversed(self.zones or [(share, "accent"), (1.0, "edge")]):
                painter.setBrush(colour(role))
                painter.drawRoundedRect(track.adjusted(0, 0, (end - 1) * track.width(), 0), 2, 2)
            painter.setPen(
                QPen(colour("ink" if self.hasFocus() else "accent"), 2 + self.hasFocus())
            )
            painter.setBrush(colour("paper"))
            knob = QPointF(track.left() + share * track.width(), track.center().y())
            painter.drawEllipse(knob, self.height() / 2 - 3, self.height() / 2 - 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = (event.position().x() - self._track().left()) / self._track().width()
            span = self.maximum() - self.minimum()
            self.setSliderPosition(self.minimum() + round(min(max(share, 0), 1) * span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event) if self.hasFocus() else event.ignore()
