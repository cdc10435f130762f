"""The view that holds the points, where the tools and the keyboard edit them."""

import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.core.figures import Curve, Dots, Figure, Handle, Mark
from explorer.core.points import Points
from explorer.core.view import CANVAS
from explorer.labs.common.marks import dot_size, highlight
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint import figure as figures
from explorer.ui.paint.marks import MarkPainter
from explorer.ui.paint.point_layer import PointLayerCache
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.plots import gestures
from explorer.ui.plots.gestures import Gesture, snapped
from explorer.ui.plots.plot import Plot, pixel_of
from explorer.ui.plots.point_menu import point_menu
from explorer.ui.plots.tools import BRUSH, TOOLS, Press
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button

_AWAIT_MS = 25  # how long a moved point waits for its fit, so that one paint can show both
_SLOW = 0.25  # seconds after which a fit that is out of date says so
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Canvas(Plot):
    def __init__(self, session: Session, parent: QWidget) -> None:
        self._shown: tuple[tuple[object, ...], Figure] = (), Figure()
        super().__init__(session, CANVAS, parent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription(
            "Arrow keys move a cursor, or the selected points. Enter adds a point at the cursor."
        )
        self._point_layer = PointLayerCache()
        self._outline: Floats | None = None
        self._mouse: QPointF | None = None
        self._caret: Floats | None = None  # the keyboard's cursor
        self._nudging = False  # an arrow key is moving the selection
        self._fresh_at, self._behind = 0.0, False
        self._soon = QTimer(self, singleShot=True, interval=_AWAIT_MS)
        self._later = QTimer(self, singleShot=True, interval=int(1100 * _SLOW))
        for timer in (self._soon, self._later):
            timer.timeout.connect(self.refresh)
        self.offer = Button("Offer", self._accept_offer, "A way forward.", "call")
        self.offer.setParent(self)
        self.offer.hide()
        session.overlay_changed.connect(self._update_soon)

    @property
    def frame(self) -> Transform2D:
        frame = super().frame
        assert isinstance(frame, Transform2D)
        return frame

    def shown(self) -> Figure:
        scene, (key, figure) = self.session.scene, self._shown
        if len(key) != 2 or key[0] is not scene or key[1] is not self.figure:
            figure = figures.on_canvas(replace(self.figure, aspect=self._aspect()), scene)
            self._shown = (scene, self.figure), figure
        return figure

    def _aspect(self) -> float | None:
        waiting = CANVAS not in self.session.report.figures
        return self.session.scene.lab.aspect(None) if waiting else self.figure.aspect

    def follow_report(self) -> None:
        super().follow_report()
        self._soon.stop()
        if self.session.report.progress == 1:
            self._fresh_at, self._behind = time.monotonic(), not self.session.scheduler.idle
        self._tell_range()

    def follow_scene(self) -> None:
        if not self._behind:
            self._fresh_at, self._behind = time.monotonic(), True
        self._later.start()
        self._tell_range()
        self._update_soon()

    def _update_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._tell_range()

    def _tell_range(self) -> None:
        frame = self.frame
        self.session.set_canvas_bounds(
            frame.bounds, (int(frame.rect.width()), int(frame.rect.height()))
        )

    # Painting.

    def paint(self, painter: QPainter) -> None:
        session, frame, figure = self.session, self.frame, self.shown()
        figure = replace(figure, marks=[*figure.marks, *self._transient_marks()])
        crowded, room = len(session.points) > figures.CROWDED, QRectF(self.rect())
        self.mark_painter = figures.paint_figure(
            painter,
            figure,
            frame,
            room,
            session.theme,
            self._paint_points,
            crowded,
            self.header.room,
        )
        painter.setClipRect(frame.rect)
        self._paint_status(painter, frame.rect)
        if self._mouse and TOOLS[session.tool_state.tool].sweeps:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(session.theme.colour("muted"), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self._mouse, BRUSH, BRUSH)

    def _paint_points(self, mark_painter: MarkPainter) -> None:
        session = self.session
        kind, moving = session.scene.lab.predicts, session.history.in_gesture
        self._point_layer.paint(mark_painter, session.points, kind, moving)

    def _transient_marks(self) -> list[Mark]:
        session, xy = self.session, self.session.points.xy
        marks: list[Mark] = [
            Dots(xy[session.selection], "accent", shape="box", size=dot_size(len(xy)))
        ]
        if session.hover is not None:
            marks += highlight(xy[session.hover])
        if self._outline is not None:
            loop = self.frame.position(np.vstack([self._outline, self._outline[:1]]))
            marks.append(Curve(loop, "accent", width=0.55, dashed=True))
        if self._caret is not None and self.hasFocus() and not len(session.selection):
            marks.append(Dots(self._caret[None], "accent", shape="cross"))
        return marks

    def _paint_status(self, painter: QPainter, plot: QRectF) -> None:
        session, report = self.session, self.session.report
        self._behind &= not session.scheduler.idle
        message = own = session.step.message(report)
        alarm = figures.is_warning(report.status)
        if self._behind and time.monotonic() - self._fresh_at > _SLOW:
            message, alarm = "Fitting… The picture is out of date.", False
            if report.progress < 1:
                message = f"Provisional fit, {report.progress:.0%} done. You can keep editing."
                bar = QRectF(plot.left(), plot.top(), plot.width() * report.progress, 4)
                painter.fillRect(bar, session.theme.colour("accent"))
        if session.notice:
            message, alarm = session.notice, False
        offered = bool(message and message == own and report.offer and not self.gesture)
        offered &= session.step.controls is None  # a lesson has its own way forward
        if message:
            room = figures.paint_message(painter, message, plot, session.theme, alarm)
            if offered and report.offer:
                self.offer.setText(report.offer.title)
                self.offer.adjustSize()
                above = QPoint(self.offer.width() // 2, self.offer.height() + 14)
                self.offer.move(QPoint(int(room.center().x()), int(room.top())) - above)
        self.offer.setVisible(offered)

    def _accept_offer(self) -> None:
        scene, offer = self.session.scene, self.session.report.offer
        if offer and offer.settings:
            self.session.edit(scene.with_settings(offer.settings))
        elif offer:
            self.session.edit(scene.with_points(scene.lab.example()), reframes=True)
            if len(scene.points):
                self.session.notify("Undo brings your own points back.")

    # The mouse.

    def row_at(self, pixel: Floats) -> int | None:
        frame, xy = self.frame, self.session.points.xy
        at, reach = frame.position(pixel), 0.8 * self.session.theme.point / np.abs(frame.scale)
        near = np.flatnonzero(np.abs(xy[:, 0] - at[0]) <= reach[0])[::-1]
        gaps = np.hypot(*((xy[near] - at) / reach).T)
        return int(near[gaps.argmin()]) if len(near) and gaps.min() <= 1 else None

    def gesture_for(self, event: QMouseEvent) -> Gesture | None:
        session, frame, pixel = self.session, self.frame, pixel_of(event.position())
        if not frame.rect.contains(event.position()):
            return None
        tool, handle, row = session.tool_state.tool, self.handle_at(pixel), self.row_at(pixel)
        right, self._caret = event.button() == Qt.MouseButton.RightButton, None
        if event.button() == Qt.MouseButton.MiddleButton:
            return gestures.pan(session, CANVAS, frame, pixel)
        if right and row is not None and not TOOLS[tool].sweeps:
            point_menu(session, row, self).popup(event.globalPosition().toPoint())
            return None
        if right and session.scene.lab.predicts != "class":
            return gestures.pan(session, CANVAS, frame, pixel)
        if handle and not right and not TOOLS[tool].sweeps:
            return gestures.drag_handle(session, frame, handle, pixel)
        extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return TOOLS[tool].gesture(
            Press(session, frame, pixel, row, handle, right, extend, self._loop)
        )

    def _loop(self, outline: Floats | None) -> None:
        self._outline = outline
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._mouse = event.position()
        super().mouseMoveEvent(event)
        if TOOLS[self.session.tool_state.tool].sweeps:
            self._update_soon() if self.gesture else self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._mouse = None
        super().leaveEvent(event)
        self.update()

    def cursor_for(self, handle: Handle | None, row: int | None) -> Qt.CursorShape:
        tool = self.session.tool_state.tool
        grabs = (handle or row is not None or tool == "pan") and not TOOLS[tool].sweeps
        return Qt.CursorShape.OpenHandCursor if grabs else Qt.CursorShape.CrossCursor

    # The keyboard.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.gesture or key not in (*_ARROWS, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        session = self.session
        if self._caret is None or not self.frame.bounds.contains(self._caret):
            self._caret = snapped(session, self.frame, self.frame.bounds.centre)
        with session.notifying_refusals():
            if key not in _ARROWS:
                self._add_point(self._caret)
            elif len(session.selection):
                self._nudge_selection(event)
            elif self.frame.bounds.contains(to := self._nudged(self._caret, event)):
                self._caret = to
        self.update()

    def _add_point(self, at: Floats) -> None:
        session = self.session
        point = Points.of(at, session.tool_state.class_index, session.tool_state.value)
        session.select([])
        session.edit(session.scene.with_edit(session.points.plus(point)))

    def _nudge_selection(self, event: QKeyEvent) -> None:
        session = self.session
        if not self._nudging:
            session.begin_gesture(self._stop_nudging)
            self._nudging = True
        xy = session.points.xy[session.selection]
        moved = xy - xy[0] + self._nudged(xy[0], event)
        session.preview(
            session.scene.with_edit(session.points.changed(session.selection, xy=moved))
        )

    def _nudged(self, start: Floats, event: QKeyEvent) -> Floats:
        frame = self.frame
        step = gestures.grain(frame, gestures.SNAP_PIXELS if self.session.tool_state.snap else 5)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            step = 5 * step
        shift = np.array(_ARROWS[Qt.Key(event.key())]) * step * np.sign(frame.scale)
        return np.where(shift == 0, start, snapped(self.session, frame, start + shift))

    def _stop_nudging(self) -> None:
        self._nudging = False

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if self._nudging and event.key() in _ARROWS and not event.isAutoRepeat():
            self.session.end_gesture()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._nudging:  # the key's release will go elsewhere
            self.session.end_gesture()
        super().focusOutEvent(event)
