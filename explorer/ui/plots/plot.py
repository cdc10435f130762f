"""One view: it shows its figure from the last report, and hands each drag to a gesture."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.core.bounds import DEFAULT_BOUNDS
from explorer.core.errors import InputError
from explorer.core.figures import Figure, Handle
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.figure import paint_figure
from explorer.ui.paint.host import PlotHost
from explorer.ui.paint.layout import FigureLayout, lay_out_figure, plot_rect_for, transform_in
from explorer.ui.paint.point_layer import PointLayer
from explorer.ui.paint.still_report import for_picture
from explorer.ui.paint.table_layout import Scroll
from explorer.ui.paint.transforms import Transform, Transform2D
from explorer.ui.paint.views import transform_inputs
from explorer.ui.plots.gestures import (
    DragHandle,
    DragScrollBar,
    Gesture,
    Orbit,
    Pan,
    Pick,
    ScaleAxis,
)
from explorer.ui.plots.header import PlotHeader
from explorer.ui.plots.hit_testing import handle_at, linked_point_at, pixel_of, unit_at
from explorer.ui.plots.multiples import Multiples, SideBySideButton
from explorer.ui.plots.navigation import Navigator
from explorer.ui.plots.offers import OfferButton, accept_offer
from explorer.ui.plots.steady_axes import with_steady_axes
from explorer.ui.plots.wheel import pan_or_zoom, pinch, scrolled_pixels
from explorer.ui.session import Session
from explorer.ui.widgets.basic import tooltip

_AXIS_CURSORS = (Qt.CursorShape.SizeHorCursor, Qt.CursorShape.SizeVerCursor)


class Plot(QWidget):
    """A panel beside the canvas, and the base class of the canvas itself."""

    def __init__(self, session: Session, key: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.session = session
        self.key = key
        self.header = PlotHeader(session, key, self)
        self.side_by_side_button = SideBySideButton(session, key, self)
        self.offer_button = OfferButton(session, key, self)
        self._button_widths = self.header.button_widths
        self.host = PlotHost(self)
        self.multiples = Multiples(session, key, self)
        self._point_layer: PointLayer | None = None
        self.gesture: Gesture | None = None
        self._gesture_button = Qt.MouseButton.NoButton

        self.figure = Figure()  # as the lab drew it
        self._full_figure = self.figure  # with what this view adds
        self._scroll = Scroll()
        self._margin_contents: tuple[object, ...] = ()
        self._size = QSize()  # when the transform was last found
        self._transform_inputs: tuple[object, ...] = ()
        self.transform: Transform = Transform2D(
            self._figure_rect(), DEFAULT_BOUNDS
        )  # follows the scene
        self.figure_layout = self._new_layout(self.figure)  # changes only in `refresh`

        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.installEventFilter(self)
        session.report_changed.connect(self.update_figure)
        session.theme_changed.connect(self.update_figure)
        session.tools_shown_changed.connect(self.update_header)
        session.scene_changed.connect(self._on_scene_changed)

    # Following the session.

    def update_figure(self) -> None:
        """Shows this view's figure from the newest report."""
        report = self.session.report
        if self.session.theme.large:  # the room has no use for advice about the mouse
            report = for_picture(report, handles=True)
        figure = report.figures.get(self.key, Figure())
        # A range never widens under the mouse that drags here.
        steady = partial(with_steady_axes, may_widen=self.gesture is None)
        self.figure = steady(figure, self.figure) if self.session.history.in_gesture else figure
        self.multiples.set_figures(steady)
        self.update_header()
        self._update_transform()
        self.refresh()

    def _on_scene_changed(self) -> None:
        """A pan, zoom or orbit shows at once. Any other change comes with the next report."""
        old_transform = self.transform
        self._update_transform()
        if self.transform is not old_transform:
            self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.update_header()
        self._update_transform()
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    # Laying out.

    def _complete_figure(self, figure: Figure) -> Figure:
        """The lab's figure, with whatever this view adds to it."""
        return figure

    def _decorated(self, figure: Figure) -> Figure:
        """The complete figure, with marks that come and go and so must not move the plot."""
        return figure

    def update_header(self) -> None:
        self.header.update_buttons(self.figure)
        left, right = self.header.button_widths
        right += self.offer_button.place(left, self.width() - right)
        right += self.side_by_side_button.place(left, self.width() - right)
        self._button_widths = (left, right)

    def _figure_rect(self) -> QRectF:
        return QRectF(self.rect())

    def _holds_still(self) -> bool:
        """Whether the plot must keep its place, whatever its margins now need."""
        return self.gesture is not None

    def _update_transform(self) -> None:
        """Keeps the same transform for as long as all that it depends on stays the same."""
        if self.multiples:
            figures = [self._complete_figure(each) for each in self.multiples.figures]
            holds_still = self._holds_still() or self.session.history.in_gesture
            self.multiples.place(
                figures, self._figure_rect(), self._button_widths, holds_still=holds_still
            )
            self._transform_inputs = ()
            self._size = QSize()
            self._use_active_plot()
            return
        figure = self._complete_figure(self.figure)
        self._full_figure = figure
        view = self.session.scene.view
        theme = self.session.theme
        rect = self._plot_rect()
        inputs = transform_inputs(figure, self.key, view, rect, theme)
        if inputs != self._transform_inputs:
            self._transform_inputs = inputs
            self.transform = transform_in(rect, figure, self.key, view, theme, self.host)

    def _use_active_plot(self) -> None:
        """Among small multiples, gestures work on one plot as if it were the whole view."""
        multiples = self.multiples
        self._full_figure = self._complete_figure(multiples.figures[multiples.active])
        self.transform = multiples.transforms[multiples.active]
        if multiples.layout:
            self.figure_layout = multiples.layout.plots[multiples.active]

    def _plot_rect(self) -> QRectF:
        """During a drag elsewhere the margins may grow but not shrink, so they cannot flicker."""
        session = self.session
        same_size = self.size() == self._size
        self._size = self.size()
        if same_size and self._holds_still():
            return self.transform.rect
        rect = plot_rect_for(
            self._full_figure,
            self.key,
            session.scene.view,
            self._figure_rect(),
            session.theme,
            self._button_widths,
        )
        if same_size and session.history.in_gesture and rect.intersects(self.transform.rect):
            return rect.intersected(self.transform.rect)
        return rect

    def _new_layout(self, figure: Figure) -> FigureLayout:
        rect = self._figure_rect()
        theme = self.session.theme
        widths = self._button_widths
        return lay_out_figure(figure, self.transform, rect, theme, widths, self._scroll)

    def refresh(self) -> None:
        """Lays the view out afresh, and asks Qt to repaint the part that may have changed."""
        if not self.isVisible():
            return
        self._lay_out()
        layout = self.multiples.layout if self.multiples else None
        margins = (layout or self.figure_layout).margin_contents
        if margins == self._margin_contents:
            for plot in layout.plots if layout else [self.figure_layout]:
                self.update(plot.plot_rect.toRect())
        else:
            self.update()
        self._margin_contents = margins

    def _lay_out(self) -> None:
        """Prepares all that `_paint` needs."""
        if self.multiples:
            self.figure_layout = self.multiples.lay_out(
                self._decorated, self._button_widths, self._scroll
            )
        else:
            self.figure_layout = self._new_layout(self._decorated(self._full_figure))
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
        if self.multiples:
            self.multiples.paint(painter, self._point_layer)
        else:
            paint_figure(painter, self.figure_layout, self._point_layer, self.host)

    # Dragging.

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
        if isinstance(transform, Camera):
            return Orbit(session, transform, pixel)
        return Pan(self.navigator(), pixel) if self.figure.bounds else None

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
