"""The mouse on the canvas: which gesture a press starts, and what is shown at the pointer."""

import numpy as np
from PySide6.QtCore import QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QWidget

from explorer.core.figures import Curve, Handle, Mark
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.plots.gestures import DragHandle, Gesture
from explorer.ui.plots.hit_testing import pixel_of
from explorer.ui.plots.navigation import Navigator
from explorer.ui.plots.point_gestures import BRUSH_RADIUS, Press
from explorer.ui.plots.point_menu import point_menu
from explorer.ui.plots.tools import TOOLS, Tool, pan_canvas
from explorer.ui.session import Session
from explorer.ui.theme import Theme


class CanvasMouse(QObject):
    outline_changed = Signal()

    def __init__(self, session: Session, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._session = session
        self._canvas = canvas
        self.position: QPointF | None = None  # None when it is off the canvas
        self._outline: Floats | None = None  # of the box or lasso being drawn, in pixels

    @property
    def tool(self) -> Tool:
        return TOOLS[self._session.tool_state.tool]

    def gesture_for(
        self, event: QMouseEvent, navigator: Navigator, handle: Handle | None, row: int | None
    ) -> Gesture | None:
        """What a press on this handle or point starts. A point's menu opens with no gesture."""
        session = self._session
        transform = navigator.transform
        assert isinstance(transform, Transform2D)
        right_button = event.button() == Qt.MouseButton.RightButton
        press = Press(
            session=session,
            navigator=navigator,
            transform=transform,
            pixel=pixel_of(event.position()),
            row=row,
            handle=handle,
            other_class=right_button,
            extend_selection=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier),
            show_outline=self._set_outline,
        )
        if event.button() == Qt.MouseButton.MiddleButton:
            return pan_canvas(press)
        if right_button:
            if row is not None and not self.tool.has_brush:
                point_menu(session, row, self._canvas).popup(event.globalPosition().toPoint())
                return None
            if not self.uses_right_button(row):
                return None
        elif handle and not self.tool.has_brush:
            return DragHandle(session, transform, handle, press.pixel)
        return self.tool.make_gesture(press)

    def uses_right_button(self, row: int | None) -> bool:
        """Whether a right click here opens a point's menu or gives the other class."""
        on_point = row is not None and not self.tool.has_brush
        return on_point or self._session.scene.lab.predicts == "class"

    def cursor_shape(self, handle: Handle | None, row: int | None) -> Qt.CursorShape:
        can_grab = handle is not None or row is not None or self.tool is TOOLS["pan"]
        if can_grab and not self.tool.has_brush:
            return Qt.CursorShape.OpenHandCursor
        return Qt.CursorShape.CrossCursor

    def _set_outline(self, outline: Floats | None) -> None:
        self._outline = outline
        self.outline_changed.emit()

    def outline_marks(self, transform: Transform2D) -> list[Mark]:
        if self._outline is None:
            return []
        closed = np.vstack([self._outline, self._outline[:1]])
        return [Curve(transform.position(closed), "accent", width=0.55, dashed=True)]

    def paint_brush(self, painter: QPainter, theme: Theme) -> None:
        if self.position is None or not self.tool.has_brush:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("muted"), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(self.position, BRUSH_RADIUS, BRUSH_RADIUS)
