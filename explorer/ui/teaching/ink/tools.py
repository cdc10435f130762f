"""The pen in the presenter's hand: it takes the mouse, a stylus or a finger from the views."""

from typing import Literal

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import (
    QCursor,
    QMouseEvent,
    QPainter,
    QPen,
    QPixmap,
    QPointingDevice,
    QSinglePointEvent,
    QTabletEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from explorer.ui.plots.hit_testing import pixel_of
from explorer.ui.session import Session
from explorer.ui.teaching.ink.layer import ERASER_RADIUS, InkLayer
from explorer.ui.teaching.ink.sheet import nib_colour, nib_width
from explorer.ui.teaching.ink.strokes import Nib
from explorer.ui.theme import Theme

InkTool = Nib | Literal["eraser"]

# These stay in use under the pen, so that a lecturer can page on or move a slider.
_CONTROL_CLASSES = (
    "QAbstractButton",
    "QAbstractSlider",
    "QComboBox",
    "QLineEdit",
    "QTabBar",
    "QMenuBar",
    "QDockWidget",
)
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick, QEvent.Type.TabletPress)
_RELEASES = (QEvent.Type.MouseButtonRelease, QEvent.Type.TabletRelease)
_LIGHTEST_WEIGHT = 0.3  # of a stylus that barely touches
_HEAVIEST_WEIGHT = 1.7
_MIN_CURSOR_RADIUS = 5  # pixels, so that the room can follow it
_CURSOR_OUTLINE = 1.5


class InkTools(InkLayer):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(session, window)
        self.tool: InkTool | None = None
        self._canvas_tool = session.tool_state
        self._device = QPointingDevice.DeviceType.Unknown  # that of the stroke under way
        self.setMouseTracking(True)  # so that moves go on to the window
        session.theme_changed.connect(self._update_cursor)
        session.scene_settled.connect(self._yield_to_canvas_tool)

    def toggle_tool(self, tool: InkTool) -> None:
        self.choose(None if tool == self.tool else tool)

    def choose(self, tool: InkTool | None) -> None:
        """None puts the pen down, and leaves its ink on show."""
        self.end_stroke()
        self.tool = tool
        if tool and self.isHidden():
            self.toggle()
        if tool:
            self.window().windowHandle().installEventFilter(self)
            self._session.set_hover(None)
        self._take_pointer(taken=tool is not None)
        self._update_cursor()
        self.changed.emit()

    def _yield_to_canvas_tool(self) -> None:
        """Choosing a tool or a class, even the same one, makes a new state."""
        if self._session.tool_state is not self._canvas_tool:
            self._canvas_tool = self._session.tool_state
            self.choose(None)

    def _update_cursor(self) -> None:
        if self.tool:
            self.setCursor(_cursor(self.tool, self._session.theme, self.devicePixelRatioF()))
        else:
            self.unsetCursor()

    # Deciding who gets the pointer, just before Qt looks for the widget under it.

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched.isWindowType() and isinstance(event, QSinglePointEvent) and not self.in_stroke:
            self._take_pointer(taken=False)
            self._take_pointer(taken=self._wants(event))
        elif event.type() in (QEvent.Type.Resize, QEvent.Type.WindowDeactivate):
            self.end_stroke()
        return super().eventFilter(watched, event)

    def _take_pointer(self, *, taken: bool) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not taken)

    def _wants(self, event: QSinglePointEvent) -> bool:
        if isinstance(event, QWheelEvent) or not (self.tool or _is_eraser_end(event)):
            return False
        widget: QObject | None = self.window().childAt(event.position().toPoint())
        while widget is not None:
            if any(widget.inherits(name) for name in _CONTROL_CLASSES):
                return False
            widget = widget.parent()
        return True

    # Drawing. Qt turns a finger's touches into mouse events.

    def tabletEvent(self, event: QTabletEvent) -> None:
        weight = _LIGHTEST_WEIGHT + (_HEAVIEST_WEIGHT - _LIGHTEST_WEIGHT) * event.pressure()
        self._follow(event, weight if self.tool == "pen" else 1.0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._follow(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._follow(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._follow(event)

    def contextMenuEvent(self, event: QEvent) -> None:
        event.accept()  # the right button rubs out

    def _follow(self, event: QSinglePointEvent, weight: float = 1.0) -> None:
        pixel = pixel_of(event.position())
        event.accept()  # or Qt would make a mouse event of a stylus's
        if event.type() in _PRESSES and not self.in_stroke:
            self._device = event.deviceType()
            self.start_stroke(self._nib_for(event), pixel, weight)
        elif not self.in_stroke:
            event.ignore()
        elif event.deviceType() != self._device:  # such as a palm beside the stylus
            return
        elif event.type() in _RELEASES:
            self.end_stroke()
        else:
            self.extend_stroke(pixel, weight)

    def _nib_for(self, event: QSinglePointEvent) -> Nib | None:
        if self.tool == "eraser" or event.button() == Qt.MouseButton.RightButton:
            return None
        return None if _is_eraser_end(event) else self.tool


def _is_eraser_end(event: QSinglePointEvent) -> bool:
    return event.pointerType() == QPointingDevice.PointerType.Eraser


def _cursor(tool: InkTool, theme: Theme, pixel_ratio: float) -> QCursor:
    """A dot of the ink, or a ring as large as what the eraser takes."""
    if tool == "eraser":
        radius = float(ERASER_RADIUS)
    else:
        radius = max(nib_width(tool, theme) / 2, _MIN_CURSOR_RADIUS)
    middle = round(radius + _CURSOR_OUTLINE)
    side = round(2 * middle * pixel_ratio)
    pixmap = QPixmap(side, side)
    pixmap.setDevicePixelRatio(pixel_ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("muted"), _CURSOR_OUTLINE))
        if tool != "eraser":
            painter.setBrush(nib_colour(tool, theme))
        painter.drawEllipse(QPointF(middle, middle), radius, radius)
    return QCursor(pixmap)
