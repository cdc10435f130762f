"""The view that holds the points. Its mouse, keyboard and status have modules of their own."""

from dataclasses import replace

from PySide6.QtCore import QCoreApplication, QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu, QWidget

from explorer.core.figures import Dots, Figure, Handle, Mark
from explorer.core.table_link import Part
from explorer.core.view import CANVAS
from explorer.labs.common.marks import dot_size, highlight
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.axes import axis_title_rects
from explorer.ui.paint.layout import note_height
from explorer.ui.paint.point_layer import PointLayerCache
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.paint.views import canvas_figure
from explorer.ui.plots.canvas_keyboard import CanvasKeyboard
from explorer.ui.plots.canvas_mouse import CanvasMouse
from explorer.ui.plots.canvas_status import CanvasStatus
from explorer.ui.plots.gestures import Gesture
from explorer.ui.plots.hit_testing import handle_at, pixel_of, point_at
from explorer.ui.plots.plot import Plot
from explorer.ui.plots.table_menus import fill_column_menu
from explorer.ui.plots.tools import TOOLS
from explorer.ui.session import Session

_WAIT_FOR_FIT_MS = 25  # how long a moved point waits for its fit, so that one paint can show both


class Canvas(Plot):
    """It takes the points from the scene, not the report, so they keep up when a fit is slow."""

    transform: Transform2D  # never a camera
    _strip_height = 0.0  # under the figure, for messages

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, CANVAS, parent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription(
            "Arrow keys move a cursor, or the selected points. Enter adds a point at the cursor."
        )
        self._point_cache = PointLayerCache()
        self._keyboard = CanvasKeyboard(session)
        self._mouse = CanvasMouse(session, self)
        self._mouse.outline_changed.connect(self.refresh)
        self.status = CanvasStatus(session, self)
        self.status.fit_overdue.connect(self.refresh)
        self._refresh_timer = QTimer(self, singleShot=True, interval=_WAIT_FOR_FIT_MS)
        self._refresh_timer.timeout.connect(self.refresh)
        session.overlay_changed.connect(self._refresh_soon)
        session.notified.connect(self._on_notified)

    # Following the session.

    def update_figure(self) -> None:
        self._refresh_timer.stop()
        self.status.on_report_changed()
        super().update_figure()
        if self.gesture is not None:
            # The eye is here, so this view is painted before the rest of the window follows.
            QCoreApplication.sendPostedEvents(self.window(), QEvent.Type.UpdateRequest)

    def _on_scene_changed(self) -> None:
        self.status.on_scene_changed()
        self._update_transform()
        self._refresh_soon()

    def _on_notified(self) -> None:
        self._update_transform()  # a long notice needs more room

    def _refresh_soon(self) -> None:
        """Refreshes after a moment, unless a report comes first and does so."""
        if not self._refresh_timer.isActive():
            self._refresh_timer.start()

    # Laying out and painting.

    def _complete_figure(self, figure: Figure) -> Figure:
        scene = self.session.scene
        if CANVAS not in self.session.report.figures:  # so the axes do not jump when it comes
            figure = replace(figure, aspect=scene.lab.aspect(None))
        is_gliding = self.session.transition.frame is not None  # which is no edit
        figure = canvas_figure(figure, scene, marks_edits=not is_gliding)
        if scene.points.link and not self.multiples:
            x_title, y_title = figure.labels[:2]
            figure = replace(figure, labels=(f"{x_title} ▾", f"{y_title} ▾"))
        return figure

    def _figure_rect(self) -> QRectF:
        return QRectF(self.rect()).adjusted(0, 0, 0, -self._strip_height)

    def _holds_still(self) -> bool:
        session = self.session
        shows_unit = session.hovered_unit is not None  # which has a colour bar of its own
        return self.gesture is not None or session.history.in_gesture or shows_unit

    def _update_transform(self) -> None:
        """The lab draws its curves and shading to fill just what the canvas shows."""
        if not self._holds_still():
            note = note_height(self.figure, QRectF(self.rect()), self.session.theme)
            self._strip_height = self.status.strip_height(self.width(), note)
        super()._update_transform()
        rect = self.transform.rect
        self.session.set_canvas_bounds(
            self.transform.bounds, (int(rect.width()), int(rect.height()))
        )

    def _decorated(self, figure: Figure) -> Figure:
        return replace(figure, marks=[*figure.marks, *self._overlay_marks()])

    def _lay_out(self) -> None:
        session = self.session
        super()._lay_out()
        # Small multiples are all of one size, so the first one's points serve for each.
        first = self.multiples.transforms[0] if self.multiples else self.transform
        assert isinstance(first, Transform2D)
        self._point_layer = self._point_cache.layer_for(
            session.points,
            session.scene.lab.predicts,
            first,
            self.figure_layout.theme,
            pixel_ratio=self.devicePixelRatioF(),
            dragging=session.history.in_gesture,
        )
        strip = QRectF(self.rect())
        strip.setTop(self._figure_rect().bottom())
        old_message = self.status.message
        self.status.lay_out(first.rect, strip, dragging=self.gesture is not None)
        if self.status.message != old_message:
            self.update()

    def _overlay_marks(self) -> list[Mark]:
        """The selection, the hovered point, a selecting outline and the keyboard's cursor."""
        session = self.session
        xy = session.points.xy
        selected = Dots(xy[session.selection], "accent", shape="box", size=dot_size(len(xy)))
        marks: list[Mark] = [selected]
        if session.hover is not None:
            marks += highlight(xy[session.hover])
        marks += self._mouse.outline_marks(self.transform)
        if self.hasFocus():
            marks += self._keyboard.cursor_marks()
        return marks

    def _paint(self, painter: QPainter) -> None:
        layout = self.figure_layout
        super()._paint(painter)
        self.status.paint(painter, layout.theme)
        painter.setClipRect(layout.plot_rect)
        self._mouse.paint_brush(painter, layout.theme)

    # The mouse.

    def _gesture_for(self, event: QMouseEvent) -> Gesture | None:
        part = self._axis_name_at(event.position())
        if part and event.button() == Qt.MouseButton.LeftButton:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            fill_column_menu(menu, self.session, part)
            menu.popup(event.globalPosition().toPoint())
            return None
        if not self.transform.rect.contains(event.position()):
            return self._axis_gesture(event)
        self._keyboard.hide_cursor()
        pixel = pixel_of(event.position())
        handle = handle_at(pixel, self.figure_layout)
        return self._mouse.gesture_for(event, self.navigator(), handle, self._point_at(pixel))

    def _axis_name_at(self, position: QPointF) -> Part | None:
        """The axis whose name is here, if a click on that can choose another column."""
        if self.session.points.link is None or self.multiples:
            return None
        figure = self._full_figure
        plot_rect = self.transform.rect
        x_name, y_name = axis_title_rects(figure, plot_rect, self.session.theme)
        if x_name.contains(position):
            return "x"
        return "y" if y_name.contains(position) else None

    def _takes_clicks(self, event: QMouseEvent) -> bool:
        """Two quick clicks with any tool but Pan are two clicks, such as to add two points."""
        pans = self._mouse.tool is TOOLS["pan"] or event.button() == Qt.MouseButton.MiddleButton
        return self.transform.rect.contains(event.position()) and not pans

    def _takes_right_click(self, position: QPointF) -> bool:
        row = self._point_at(pixel_of(position))
        return self.transform.rect.contains(position) and self._mouse.uses_right_button(row)

    def _point_at(self, pixel: Floats) -> int | None:
        return point_at(pixel, self.session.points.xy, self.transform, self.session.theme)

    def _cursor_shape(self, handle: Handle | None, row: int | None) -> Qt.CursorShape:
        return self._mouse.cursor_shape(handle, row)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._mouse.position = event.position()
        super().mouseMoveEvent(event)
        if self.gesture is None and self._axis_name_at(event.position()):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        if not self._mouse.tool.has_brush:
            return
        if self.gesture is None:
            self.update()
        else:
            self._refresh_soon()

    def leaveEvent(self, event: QEvent) -> None:
        self._mouse.position = None
        super().leaveEvent(event)
        self.update()

    # The keyboard.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.gesture is None and self._keyboard.uses(event):
            self._keyboard.press(event, self.transform)
            self.refresh()
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._keyboard.release(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.refresh()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._keyboard.finish_nudge()  # the key's release will go elsewhere
        self.refresh()
        super().focusOutEvent(event)
