"""A prediction on the canvas: placing it with the mouse, and showing it beside the right place."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from explorer.document.asks import Position
from explorer.homework.judging import RightValues
from explorer.ui.paint.plain_text import draw_text, draw_text_background, text_width
from explorer.ui.plots.canvas import Canvas
from explorer.ui.plots.hit_testing import pixel_of
from explorer.ui.plots.snapping import rounded
from explorer.ui.session import Session

_LABEL = "prediction"
_DIAMOND = ((0, -1), (1, 0), (0, 1), (-1, 0))
_DIAMOND_SIZE = 0.8  # in diameters of a point
_ZONE_OPACITY = 0.22
_MIN_ZONE_PIXELS = 3  # to each side, so that an exact value can be seen
_MOUSE_EVENTS = (
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonDblClick,
    QEvent.Type.MouseMove,
    QEvent.Type.MouseButtonRelease,
)


class PredictionLayer(QWidget):
    """It lies over the canvas, and takes the left button from it only to place the prediction."""

    moved = Signal(tuple)
    placed = Signal(tuple)

    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._session = session
        self._canvas = canvas
        self.position: Position | None = None
        self.right_values: RightValues = ()
        self.is_placing = False  # a click anywhere places it
        self.is_movable = False
        self._is_dragging = False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._canvas.rect())
        if self.isHidden() or event.type() not in _MOUSE_EVENTS:
            return False
        assert isinstance(event, QMouseEvent)
        return self._take(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(self._canvas.transform.rect)
            if any(self.right_values):
                self._paint_right_zone(painter)
            if self.position:
                self._paint_marker(painter, self._pixel(self.position))

    def _take(self, event: QMouseEvent) -> bool:
        is_left = event.button() == Qt.MouseButton.LeftButton
        if event.type() == QEvent.Type.MouseMove:
            self._is_dragging &= bool(event.buttons() & Qt.MouseButton.LeftButton)
            if not event.buttons() and self._takes_press(event.position()):
                self._canvas.setCursor(Qt.CursorShape.CrossCursor)
                return True
        elif is_left and event.type() != QEvent.Type.MouseButtonRelease:
            self._is_dragging = self._takes_press(event.position())
        if not self._is_dragging:
            return False
        position = self._position_at(event.position())
        self.moved.emit(position)
        if is_left and event.type() == QEvent.Type.MouseButtonRelease:
            self._is_dragging = False
            self.placed.emit(position)
        return True

    def _takes_press(self, pixel: QPointF) -> bool:
        if not self.is_movable or not self._canvas.transform.rect.contains(pixel):
            return False
        if self.is_placing or self.position is None:
            return self.is_placing
        distance = (self._pixel(self.position) - pixel).manhattanLength()
        return distance < 1.5 * self._session.theme.point_size

    def _position_at(self, pixel: QPointF) -> Position:
        transform = self._canvas.transform
        left, right, bottom, top = transform.bounds
        inside = np.clip(transform.position(pixel_of(pixel)), (left, bottom), (right, top))
        x, y = rounded(inside, transform, snap=self._session.tool_state.snap).tolist()
        return x, y

    def _pixel(self, position: Position) -> QPointF:
        far = 10 * max(self.width(), self.height())  # Qt cannot paint at any distance
        return QPointF(*np.clip(self._canvas.transform.pixels(np.array(position)), -far, far))

    def _paint_right_zone(self, painter: QPainter) -> None:
        transform = self._canvas.transform
        least = _MIN_ZONE_PIXELS / np.abs(transform.scale)
        centre = transform.bounds.centre.copy()
        reach = transform.bounds.size.copy()
        for axis, value in enumerate(self.right_values):
            if value:
                centre[axis] = value.value
                reach[axis] = max(value.within, least[axis])
        corners = (self._pixel(tuple(centre + sign * reach)) for sign in (-1, 1))
        theme = self._session.theme
        painter.setPen(Qt.PenStyle.NoPen)  # an outline would strike through the labels there
        painter.setBrush(theme.colour("feature", _ZONE_OPACITY))
        painter.drawRect(QRectF(*corners).normalized())

    def _paint_marker(self, painter: QPainter, centre: QPointF) -> None:
        theme = self._session.theme
        radius = _DIAMOND_SIZE * theme.point_size
        painter.setPen(QPen(theme.colour("paper"), 2))
        painter.setBrush(theme.colour("mine"))
        painter.drawPolygon(QPolygonF([centre + QPointF(*each) * radius for each in _DIAMOND]))
        if self.is_movable:  # later it could cover the answer
            self._paint_label(painter, centre, radius)

    def _paint_label(self, painter: QPainter, centre: QPointF, radius: float) -> None:
        theme = self._session.theme
        size = theme.small_text_size
        box = QRectF(0, 0, text_width(_LABEL, size, bold=True) + size / 2, 1.4 * size)
        offset = QPointF(box.width() / 2 + radius + 2, 0)
        has_room = centre.x() + 2 * offset.x() < self._canvas.transform.rect.right()
        box.moveCenter(centre + offset if has_room else centre - offset)
        draw_text_background(painter, box, theme.colour("paper", 0.8))
        anchor = (box.center().x(), box.center().y())
        draw_text(painter, _LABEL, anchor, theme.colour("mine"), size, align="centre", bold=True)
