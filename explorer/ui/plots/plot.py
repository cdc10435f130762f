"""One view: it paints its figure from the last report, and hands the mouse to a gesture."""

import contextlib
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.core.bounds import Bounds
from explorer.core.figures import Figure, Handle
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.figure import frame_for, paint_figure, surroundings
from explorer.ui.paint.marks import MarkPainter
from explorer.ui.paint.transforms import Camera, Transform2D
from explorer.ui.plots import gestures
from explorer.ui.plots.gestures import Gesture
from explorer.ui.plots.header import PlotHeader
from explorer.ui.session import Session
from explorer.ui.widgets.basic import tooltip


def pixel_of(position: QPointF) -> Floats:
    return np.array([position.x(), position.y()])


class Plot(QWidget):
    def __init__(self, session: Session, key: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.session, self.key = session, key
        self.figure = Figure()
        self.mark_painter: MarkPainter | None = None
        self.gesture: Gesture | None = None
        self._button = Qt.MouseButton.NoButton
        self._view = session.scene.view
        self._framed: tuple[tuple[object, ...], Transform2D | Camera] | None = None
        self._around: tuple[object, ...] = ()  # what the margins now show
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.header = PlotHeader(session, key, self)
        session.report_changed.connect(self.follow_report)
        session.scene_changed.connect(self.follow_scene)
        session.style_changed.connect(self.follow_report)

    def follow_report(self) -> None:
        old, new = self.figure, self.session.report.figures.get(self.key, Figure())
        if self.session.history.in_gesture:  # the axes hold still
            if old.bounds and new.bounds and (old.labels, old.logs) == (new.labels, new.logs):
                # They give way only if the subject would be lost from sight.
                bounds = old.bounds
                if not bounds.contains(new.bounds.centre) and self.gesture is None:
                    bounds = Bounds.around(np.vstack([bounds.corners, new.bounds.corners]), 0.1)
                new = replace(new, bounds=bounds)
            if old.volume and new.volume:
                new = replace(new, volume=old.volume)
        self.figure = new
        self.header.follow(new)
        self.refresh()

    def refresh(self) -> None:
        """Only the plot is painted again, if its margins would come out the same."""
        self.update(self.frame.rect.toRect() if self._margins() == self._around else self.rect())

    def _margins(self) -> tuple[object, ...]:
        return surroundings(self.shown(), self.frame), self.session.theme, self.header.room

    def follow_scene(self) -> None:
        old, self._view = self._view, self.session.scene.view
        turned = self.figure.volume and old.camera != self._view.camera
        if turned or old.ranges.get(self.key) != self._view.ranges.get(self.key):
            self.refresh()

    def shown(self) -> Figure:
        return self.figure

    @property
    def frame(self) -> Transform2D | Camera:
        figure, view, theme = self.shown(), self.session.scene.view, self.session.theme
        shape = figure.bounds, figure.aspect, figure.labels, figure.logs, figure.ticks, figure.note
        causes = shape, figure.volume, view, self.rect(), theme
        if self._framed is None or self._framed[0] != causes:
            self._framed = causes, frame_for(figure, self.key, view, QRectF(self.rect()), theme)
        return self._framed[1]

    @property
    def _zoomable(self) -> bool:
        """A logarithmic axis already shows its whole range, and would overflow a few turns out."""
        return self.shown().bounds is not None and not any(self.figure.logs)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.header.follow(self.figure, resized=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        margins = self._margins()
        self._around = margins if event.rect() == self.rect() or margins == self._around else ()
        with QPainter(self) as painter:
            painter.setClipRect(event.rect())
            painter.fillRect(self.rect(), self.session.theme.colour("paper"))
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        room, theme = QRectF(self.rect()), self.session.theme
        self.mark_painter = paint_figure(
            painter, self.figure, self.frame, room, theme, header=self.header.room
        )

    # Finding what is under the mouse.

    def handle_at(self, pixel: Floats) -> Handle | None:
        handles = self.mark_painter.handles if self.mark_painter else []
        gaps = [np.hypot(*(at - pixel)) for at, _ in handles]
        near = gaps and min(gaps) <= self.session.theme.point
        return handles[int(np.argmin(gaps))][1] if near else None

    def row_at(self, pixel: Floats) -> int | None:
        reach = self.session.theme.point * (1.8 if self.figure.tables else 0.9)
        for pixels, rows in self.mark_painter.owners if self.mark_painter else ():
            gaps = np.nan_to_num(np.hypot(*(pixels - pixel).T), nan=np.inf)
            if gaps.min() <= reach and rows[gaps.argmin()] < len(self.session.points):
                return int(rows[gaps.argmin()])
        return None

    # The mouse.

    def gesture_for(self, event: QMouseEvent) -> Gesture | None:
        session, frame, pixel = self.session, self.frame, pixel_of(event.position())
        left = event.button() == Qt.MouseButton.LeftButton
        if left and (handle := self.handle_at(pixel)):
            return gestures.drag_handle(session, frame, handle, pixel)
        if not frame.rect.contains(event.position()):
            return None
        if left and self.figure.pick:
            return gestures.pick(session, frame, self.figure.pick, pixel)
        if isinstance(frame, Camera):
            return gestures.orbit(session, frame, pixel)
        return gestures.pan(session, self.key, frame, pixel) if self._zoomable else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.gesture is not None:
            return
        self.session.end_gesture()
        if gesture := self.gesture_for(event):
            self.session.begin_gesture(self._drop_gesture)
            self.gesture = gesture
            self._button = event.button()
            self._send(None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = pixel_of(event.position())
        if self.gesture:
            self._send(pixel)
            return
        handle, row = self.handle_at(pixel), self.row_at(pixel)
        self.setCursor(self.cursor_for(handle, row))
        self.session.set_hover(row)

    def cursor_for(self, handle: Handle | None, row: int | None) -> Qt.CursorShape:
        if handle or self.figure.volume:
            return Qt.CursorShape.OpenHandCursor
        return Qt.CursorShape.PointingHandCursor if self.figure.pick else Qt.CursorShape.ArrowCursor

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.gesture and event.button() == self._button:
            self._send(None)
            self.session.end_gesture()

    def _send(self, pixel: Floats | None) -> None:
        with self.session.notifying_refusals(), contextlib.suppress(StopIteration):
            if self.gesture:
                self.gesture.send(pixel)

    def _drop_gesture(self) -> None:
        if self.gesture:
            self.gesture.close()
        self.gesture = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        frame = self.frame
        if isinstance(frame, Transform2D) and self._zoomable and not self.gesture:
            factor = 0.85 ** (event.angleDelta().y() / 120)
            gestures.zoom(self.session, self.key, frame, factor, pixel_of(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        if not self.gesture:
            self.session.set_hover(None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (
            handle := self.handle_at(pixel_of(QPointF(event.pos())))
        ):
            QToolTip.showText(event.globalPos(), tooltip(handle.help), self)
            return True
        return super().event(event)
