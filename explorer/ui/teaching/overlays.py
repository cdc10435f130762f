"""What a presenter can lay over the whole window: a blank screen, or a spotlight."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QCursor, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

_SPOTLIGHT_RADIUS = 0.13  # as a share of the window's height
_SHADE = QColor(0, 0, 0, 130)  # about half opaque, so that the rest can still be read
_CURSOR_POLL_MS = 16  # once a frame at 60 Hz


class Overlay(QWidget):
    """A child that covers its window, and starts hidden."""

    toggled = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.hide()
        window.installEventFilter(self)

    def toggle(self) -> None:
        self.setGeometry(self.window().rect())
        self.raise_()
        self.setVisible(self.isHidden())

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.toggled.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self.window().rect())
        return False


class BlankScreen(Overlay):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class Spotlight(Overlay):
    """It shades all but a disc around the mouse."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._centre = QPointF()
        # Mouse events go through to the plots, so a timer has to follow the cursor.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, interval=_CURSOR_POLL_MS)
        self._timer.timeout.connect(self._move_to_cursor)

    def toggle(self) -> None:
        super().toggle()
        if self.isHidden():
            self._timer.stop()
        else:
            self._timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        radius = _SPOTLIGHT_RADIUS * self.height()
        shaded_area = QPainterPath()
        shaded_area.addRect(self.rect())
        shaded_area.addEllipse(self._centre, radius, radius)  # a hole, by the odd-even rule
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(shaded_area, _SHADE)

    def _move_to_cursor(self) -> None:
        cursor = QPointF(self.mapFromGlobal(QCursor.pos()))
        if cursor != self._centre:
            self._centre = cursor
            self.update()
