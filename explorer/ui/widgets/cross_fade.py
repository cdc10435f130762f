"""A picture of a widget as it was, which fades away over the widget as it now is."""

from PySide6.QtCore import Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget


class CrossFade(QWidget):
    def __init__(self, target: QWidget, milliseconds: int) -> None:
        # Beside the target and not in it, where a splitter would take it for another pane.
        super().__init__(target.window())
        self._target = target
        self._picture = QPixmap()
        self._opacity = QVariantAnimation(self)
        self._opacity.setStartValue(1.0)
        self._opacity.setEndValue(0.0)
        self._opacity.setDuration(milliseconds)
        self._opacity.valueChanged.connect(lambda: self.update())
        self._opacity.finished.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def start(self) -> None:
        """Call it just before the target changes."""
        self._picture = self._target.grab()
        self.resize(self._target.size())
        self.move(self._target.mapTo(self.window(), self._target.rect().topLeft()))
        self._opacity.stop()
        self._opacity.start()
        self.raise_()
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(self._opacity.currentValue())
            painter.drawPixmap(0, 0, self._picture)
