"""One view: it shows its figure from the last report, and hands each drag to a gesture."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.core.bounds import Bounds
from explorer.core.errors import InputError
from explorer.core.figures import Figure, Handle
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.figure import paint_figure
from explorer.ui.paint.layout import FigureLayout, lay_out_figure, transform_for
from explorer.ui.paint.table_layout import Scroll
from explorer.ui.paint.transforms import Transform, Transform2D
from explorer.ui.plots.gestures import DragHandle, DragScrollBar, Gesture, Orbit, Pan, Pick, zoom
from explorer.ui.plots.header import PlotHeader
from explorer.ui.plots.hit_testing import handle_at, linked_point_at, pixel_of
from explorer.ui.session import Session
from explorer.ui.widgets.basic import tooltip

_ZOOM_PER_NOTCH = 0.85
_SCROLL_PER_NOTCH = 3.9  # in text sizes: three rows
_WHEEL_NOTCH = 120  # Qt counts in eighths of a degree, and a notch is 15 degrees
_WIDENING_MARGIN = 0.1  # a share of the range, so that it need not widen again at once


class Plot(QWidget):
    """A panel beside the canvas, and the base class of the canvas itself."""

    def __init__(self, session: Session, key: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.session = session
        self.key = key
        self.header = PlotHeader(session, key, self)
        self.gesture: Gesture | None = None
        self._gesture_button = Qt.MouseButton.NoButton

        self.figure = Figure()  # as the lab drew it
        self._full_figure = self.figure  # with what this view adds
        self._scroll = Scroll()
        self._transform_inputs: tuple[object, ...] = ()
        self.transform: Transform = self._new_transform()  # follows the scene at once
        self.figure_layout = self._new_layout(self.figure)  # changes only in `refresh`

        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        session.report_changed.connect(self.update_figure)
        session.theme_changed.connect(self.update_figure)
        session.scene_changed.connect(self._on_scene_changed)

    # Following the session.

    def update_figure(self) -> None:
        """Shows this view's figure from the newest report."""
        figure = self.session.report.figures.get(self.key, Figure())
        if self.session.history.in_gesture:
            figure = self._with_steady_axes(figure)
        self.figure = figure
        self.header.update_buttons(figure)
        self._update_transform()
        self.refresh()

    def _with_steady_axes(self, new: Figure) -> Figure:
        """The new figure in the range or volume of the present one, so that a drag is calm."""
        old = self.figure
        if old.volume and new.volume:
            new = replace(new, volume=old.volume)
        same_axes = old.labels == new.labels and old.logs == new.logs
        if not (old.bounds and new.bounds and same_axes):
            return new
        # The range widens to keep its subject in sight, but never under the mouse that drags here.
        if self.gesture is None and not old.bounds.contains(new.bounds.centre):
            corners = np.vstack([old.bounds.corners, new.bounds.corners])
            return replace(new, bounds=Bounds.around(corners, _WIDENING_MARGIN))
        return replace(new, bounds=old.bounds)

    def _on_scene_changed(self) -> None:
        """A pan, zoom or orbit shows at once. Any other change comes with the next report."""
        old_transform = self.transform
        self._update_transform()
        if self.transform is not old_transform:
            self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.header.update_buttons(self.figure)
        self._update_transform()
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    # Laying out.

    def _complete_figure(self) -> Figure:
        """The lab's figure, with whatever this view adds to it."""
        return self.figure

    def _update_transform(self) -> None:
        """Keeps the same transform for as long as all that it depends on stays the same."""
        figure = self._complete_figure()
        self._full_figure = figure
        view = self.session.scene.view
        inputs = (
            (figure.bounds, figure.aspect, figure.labels, figure.logs, figure.ticks, figure.note),
            (figure.volume, view.camera) if figure.volume else None,
            view.ranges.get(self.key),
            self.rect(),
            self.session.theme,
        )
        if inputs != self._transform_inputs:
            self._transform_inputs = inputs
            self.transform = self._new_transform()

    def _new_transform(self) -> Transform:
        view = self.session.scene.view
        rect = QRectF(self.rect())
        return transform_for(self._full_figure, self.key, view, rect, self.session.theme)

    def _new_layout(self, figure: Figure) -> FigureLayout:
        rect = QRectF(self.rect())
        theme = self.session.theme
        widths = self.header.button_widths
        return lay_out_figure(figure, self.transform, rect, theme, widths, self._scroll)

    def refresh(self) -> None:
        """Lays the view out afresh, and asks Qt to repaint the part that may have changed."""
        if not self.isVisible():
            return
        old_margins = self.figure_layout.margin_contents
        self._lay_out()
        if self.figure_layout.margin_contents == old_margins:
            self.update(self.figure_layout.plot_rect.toRect())
        else:
            self.update()

    def _lay_out(self) -> None:
        """Prepares all that `_paint` needs."""
        self.figure_layout = self._new_layout(self._full_figure)
        if self.figure_layout.tables:
            self._scroll = self.figure_layout.tables.scroll

    def _scroll_to(self, offset: float) -> None:
        self._scroll = self._scroll._replace(offset=offset)
        self.refresh()

    # Painting, which changes nothing.

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setClipRect(event.rect())
            painter.fillRect(self.rect(), self.figure_layout.theme.colour("paper"))
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        paint_figure(painter, self.figure_layout)

    # Dragging.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.gesture is not None:  # a second button
            return
        self.session.end_gesture()  # of another widget, or of the keyboard
        gesture = self._gesture_for(event)
        if gesture is None:
            return
        self.session.begin_gesture(self._drop_gesture)
        self.gesture = gesture
        self._gesture_button = event.button()
        self._run_gesture_step(gesture.start)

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
        if not transform.rect.contains(event.position()):
            return None
        if left_button and self.figure.pick:
            return Pick(session, transform, self.figure.pick, pixel)
        tables = self.figure_layout.tables
        if tables and tables.scrolls and pixel[0] > tables.viewport.right():
            return DragScrollBar(tables, self._scroll_to, pixel)
        if isinstance(transform, Camera):
            return Orbit(session, transform, pixel)
        return Pan(session, self.key, transform, pixel) if self._zoomable else None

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

    def _hover(self, pixel: Floats) -> None:
        row = self._point_at(pixel)
        self.setCursor(self._cursor_shape(handle_at(pixel, self.figure_layout), row))
        self.session.set_hover(row)

    def _point_at(self, pixel: Floats) -> int | None:
        return linked_point_at(pixel, self.figure_layout, len(self.session.points))

    def _cursor_shape(self, handle: Handle | None, row: int | None) -> Qt.CursorShape:
        if handle or self.figure.volume:
            return Qt.CursorShape.OpenHandCursor
        if self.figure.pick:
            return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.ArrowCursor

    def leaveEvent(self, event: QEvent) -> None:
        if self.gesture is None:
            self.session.set_hover(None)

    @property
    def _zoomable(self) -> bool:
        """A logarithmic axis already shows its whole range, and would overflow a few turns out."""
        return self._full_figure.bounds is not None and not any(self._full_figure.logs)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if tables := self.figure_layout.tables:
            notches = event.angleDelta().y() / _WHEEL_NOTCH
            self._scroll_to(self._scroll.offset - notches * _SCROLL_PER_NOTCH * tables.text_size)
        elif isinstance(self.transform, Transform2D) and self._zoomable and self.gesture is None:
            factor = _ZOOM_PER_NOTCH ** (event.angleDelta().y() / _WHEEL_NOTCH)
            zoom(self.session, self.key, self.transform, factor, pixel_of(event.position()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            handle = handle_at(pixel_of(QPointF(event.pos())), self.figure_layout)
            if handle:
                QToolTip.showText(event.globalPos(), tooltip(handle.help), self)
                return True
        elif event.type() == QEvent.Type.DevicePixelRatioChange:
            self.refresh()  # pixmaps must be drawn again for the new screen
        return super().event(event)
