"""The mouse in a view: hovering, zooming, and handing each drag to a gesture."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QEnterEvent,
    QHelpEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.core.errors import InputError
from explorer.core.figures import Handle
from explorer.maths.numerics.arrays import Floats
from explorer.ui.plots.figure_view import FigureView
from explorer.ui.plots.gestures import (
    DragHandle,
    DragScrollBar,
    Gesture,
    Orbit,
    Pan,
    Pick,
    ScaleAxis,
)
from explorer.ui.plots.hit_testing import handle_at, linked_point_at, pixel_of, unit_at
from explorer.ui.plots.navigation import Navigator
from explorer.ui.plots.offers import accept_offer
from explorer.ui.plots.wheel import pan_or_zoom, pinch, scrolled_pixels
from explorer.ui.session import Session
from explorer.ui.widgets.basic import tooltip

_AXIS_CURSORS = (Qt.CursorShape.SizeHorCursor, Qt.CursorShape.SizeVerCursor)


class Plot(FigureView):
    """A panel beside the canvas, and the base class of the canvas itself."""

    def __init__(self, session: Session, key: str, parent: QWidget) -> None:
        super().__init__(session, key, parent)
        self.gesture: Gesture | None = None
        self._gesture_button = Qt.MouseButton.NoButton
        self.setMouseTracking(True)
        self.installEventFilter(self)

    # Dragging.

    def _is_dragged(self) -> bool:
        return self.gesture is not None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.gesture is not None:  # a second button
            return
        self.session.end_gesture()  # of another widget, or of the keyboard
        offer = self.multiples.offer_at(event.position())
        if offer and event.button() == Qt.MouseButton.LeftButton:
            accept_offer(self.session, offer)
            return
        gesture = self._gesture_for(event)
        if gesture is None:
            return
        self.session.begin_gesture(self._drop_gesture)
        if self.multiples and isinstance(gesture, DragHandle):
            self._select_active_run()
        self.gesture = gesture
        self._gesture_button = event.button()
        self._run_gesture_step(gesture.start)

    def _select_active_run(self) -> None:
        """A handle may move the compared setting, and must then move this plot's value."""
        scene = self.session.scene
        if scene.comparison and self.multiples.active <= len(scene.comparison.others):
            self.session.preview(scene.with_selected_run(self.multiples.active))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        right_button = event.button() == Qt.MouseButton.RightButton
        if right_button or self.gesture is not None or self._takes_clicks(event):
            self.mousePressEvent(event)
        else:
            self.navigator().reset()

    def _takes_clicks(self, event: QMouseEvent) -> bool:
        """Whether a click here does something of its own, so that a double click must not reset."""
        if self.figure.tables or handle_at(pixel_of(event.position()), self.figure_layout):
            return True
        return self.figure.pick is not None and self.transform.rect.contains(event.position())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Left unaccepted, it goes up to the plot area, where the View menu's code answers it."""
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        taken = by_mouse and self._takes_right_click(QPointF(event.pos()))
        event.setAccepted(taken or self.gesture is not None)

    def _takes_right_click(self, position: QPointF) -> bool:
        return False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = pixel_of(event.position())
        if self.gesture is None:
            self._hover(pixel)
        else:
            self._run_gesture_step(partial(self.gesture.move, pixel))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.gesture is not None and event.button() == self._gesture_button:
            self._run_gesture_step(self.gesture.release)
            self.session.end_gesture()

    def _gesture_for(self, event: QMouseEvent) -> Gesture | None:
        """What a press starts, if anything."""
        session = self.session
        transform = self.transform
        pixel = pixel_of(event.position())
        left_button = event.button() == Qt.MouseButton.LeftButton
        handle = handle_at(pixel, self.figure_layout)
        if left_button and handle:
            return DragHandle(session, transform, handle, pixel)
        if event.button() == Qt.MouseButton.RightButton:
            return None
        if not transform.rect.contains(event.position()):
            return self._axis_gesture(event)
        if left_button and self.figure.pick:
            return Pick(session, transform, self.figure.pick, pixel)
        tables = self.figure_layout.tables
        if tables and tables.scrolls and pixel[0] > tables.viewport.right():
            return DragScrollBar(tables, self._scroll_to, pixel)
        has_shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if self.figure.volume and left_button and not has_shift:
            return Orbit(self.navigator(), pixel)
        return Pan(self.navigator(), pixel) if self.figure.bounds or self.figure.volume else None

    def _axis_gesture(self, event: QMouseEvent) -> Gesture | None:
        navigator = self.navigator()
        axis = navigator.axis_at(event.position())
        if axis is None or event.button() != Qt.MouseButton.LeftButton:
            return None
        return ScaleAxis(navigator, axis, pixel_of(event.position()))

    def _run_gesture_step(self, step: Callable[[], None]) -> None:
        """If the step's edit is refused, the user is told, and the rest of the drag is ignored."""
        try:
            step()
        except InputError as refusal:
            self._drop_gesture()
            self.gesture = Gesture()
            self.session.notify(str(refusal))

    def _drop_gesture(self) -> None:
        if self.gesture is not None:
            self.gesture.clean_up()
        self.gesture = None

    # Hovering and zooming.

    def _point_to(self, position: QPointF) -> None:
        if self.gesture is None and self.multiples.activate_at(position):
            self._use_active_plot()

    def _hover(self, pixel: Floats) -> None:
        row = self._point_at(pixel)
        axis = self.navigator().axis_at(QPointF(*pixel))
        if axis is None:
            self.setCursor(self._cursor_shape(handle_at(pixel, self.figure_layout), row))
        else:
            self.setCursor(_AXIS_CURSORS[axis])
        self.session.set_hover(row)
        self.session.set_hovered_unit(unit_at(pixel, self.figure_layout))

    def _point_at(self, pixel: Floats) -> int | None:
        return linked_point_at(pixel, self.figure_layout, len(self.session.points))

    def _cursor_shape(self, handle: Handle | None, row: int | None) -> Qt.CursorShape:
        if handle or self.figure.volume:
            return Qt.CursorShape.OpenHandCursor
        if self.figure.pick or self.figure.parts:
            return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.ArrowCursor

    def enterEvent(self, event: QEnterEvent) -> None:
        """Qt does not tell a view that the mouse has left it by way of its menu."""
        for plot in self.window().findChildren(Plot):
            plot.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, plot is self)

    def leaveEvent(self, event: QEvent) -> None:
        if self.gesture is None:
            self.session.set_hover(None)
        self.session.set_hovered_unit(None)

    def navigator(self) -> Navigator:
        session = self.session
        figure = self._full_figure
        return Navigator(session, self.key, self.host, figure, self.transform, session.scene)

    def wheelEvent(self, event: QWheelEvent) -> None:
        pixels = scrolled_pixels(event)
        if self.gesture is not None or not pixels.any():
            return
        if self.figure_layout.tables:
            self._scroll_to(self._scroll.offset - float(pixels[1]))
        else:
            pan_or_zoom(self.navigator(), event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In place of `event`: PySide crashes if painting raises inside an override of that."""
        if isinstance(event, QSinglePointEvent):
            self._point_to(event.position())
        if isinstance(event, QHelpEvent):
            handle = handle_at(pixel_of(QPointF(event.pos())), self.figure_layout)
            if handle:
                QToolTip.showText(event.globalPos(), tooltip(handle.help), self)
                return True
        elif isinstance(event, QNativeGestureEvent):
            is_pinch = event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
            if is_pinch and self.gesture is None:
                pinch(self.navigator(), event)
                return True
        elif event.type() == QEvent.Type.DevicePixelRatioChange:
            self.refresh()  # pixmaps must be drawn again for the new screen
        return False
