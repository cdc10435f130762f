"""A picture of a widget as it was. It covers the widget while that changes, and then fades."""

from PySide6.QtCore import Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from explorer.ui.transition import DURATION_MS, reduced_motion

_FADE_MS = DURATION_MS // 2
_LONGEST_HOLD_MS = 350  # after this, a press that shows nothing would seem to have been missed


class CrossFade(QWidget):
    def __init__(self, target: QWidget) -> None:
        super().__init__(target)
        self._target = target
        self._picture = QPixmap()
        self._opacity = QVariantAnimation(self, duration=_FADE_MS)
        self._opacity.setStartValue(1.0)
        self._opacity.setEndValue(0.0)
        self._opacity.valueChanged.connect(lambda: self.update())
        self._opacity.finished.connect(self.hide)
        self._hold_timer = QTimer(self, singleShot=True, interval=_LONGEST_HOLD_MS)
        self._hold_timer.timeout.connect(self.release)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def hold(self) -> None:
        """Call it just before the target changes."""
        if self.is_holding:
            return
        self._picture = self._target.grab()
        self._opacity.stop()
        self._hold_timer.start()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # so nothing under it is painted
        self.setGeometry(self._target.rect())
        self.raise_()
        self.show()

    def release(self) -> None:
        """End a hold, once the target is fit to be seen."""
        self._hold_timer.stop()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)
        if reduced_motion():
            self.hide()
        else:
            self._opacity.start()

    def fade(self) -> None:
        """Call it just before a change that is fit to be seen at once."""
        self.hold()
        self.release()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(1.0 if self.is_holding else self._opacity.currentValue())
            painter.drawPixmap(0, 0, self._picture)

    @property
    def is_holding(self) -> bool:
        return self._hold_timer.isActive()
