"""The keyboard on the canvas: arrows move the selection or a cursor, and Enter adds a point."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from explorer.core.figures import Dots, Mark
from explorer.core.points import Points
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.plots.snapping import GRID_PIXELS, round_steps, rounded
from explorer.ui.session import Session

_ARROW_DIRECTIONS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_MIN_STEP_PIXELS = 5  # without snapping: small, but plain to see
_STEPS_WITH_SHIFT = 5


class CanvasKeyboard:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._cursor: Floats | None = None  # where Enter adds a point
        # An arrow key is moving the selection. However long it is held, that is one undo step.
        self._nudging = False

    @staticmethod
    def uses(event: QKeyEvent) -> bool:
        return event.key() in _ARROW_DIRECTIONS or event.key() in _ENTER_KEYS

    def press(self, event: QKeyEvent, transform: Transform2D) -> None:
        session = self._session
        bounds = transform.bounds
        if self._cursor is None or not bounds.contains(self._cursor):
            self._cursor = rounded(bounds.centre, transform, snap=session.tool_state.snap)
        with session.notifying_refusals():
            if event.key() in _ENTER_KEYS:
                self._add_point(self._cursor)
            elif len(session.selection):
                self._nudge_selection(event, transform)
            else:
                target = self._step_from(self._cursor, event, transform)
                if bounds.contains(target):
                    self._cursor = target

    def release(self, event: QKeyEvent) -> None:
        if event.key() in _ARROW_DIRECTIONS and not event.isAutoRepeat():
            self.finish_nudge()

    def finish_nudge(self) -> None:
        if self._nudging:
            self._session.end_gesture()

    def hide_cursor(self) -> None:
        self._cursor = None

    def cursor_marks(self) -> list[Mark]:
        if self._cursor is None or len(self._session.selection):
            return []
        return [Dots(np.array([self._cursor]), "accent", shape="cross")]

    def _add_point(self, position: Floats) -> None:
        session = self._session
        class_index = session.tool_state.class_index
        point = Points.of(position, classes=class_index, values=session.new_value)
        session.select([])
        session.edit(session.scene.with_edit(session.points.plus(point)))

    def _nudge_selection(self, event: QKeyEvent, transform: Transform2D) -> None:
        """The first selected point takes a step, and the others keep their offsets from it."""
        session = self._session
        if not self._nudging:
            session.begin_gesture(self._on_nudge_ended)
            self._nudging = True
        xy = session.points.xy[session.selection]
        moved_xy = xy - xy[0] + self._step_from(xy[0], event, transform)
        points = session.points.changed(session.selection, xy=moved_xy)
        session.preview(session.scene.with_edit(points))

    def _on_nudge_ended(self) -> None:
        self._nudging = False

    def _step_from(self, start: Floats, event: QKeyEvent, transform: Transform2D) -> Floats:
        """Where an arrow key leads. Only the coordinate that it changes is rounded."""
        snap = self._session.tool_state.snap
        steps = round_steps(transform, GRID_PIXELS if snap else _MIN_STEP_PIXELS)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            steps = _STEPS_WITH_SHIFT * steps
        shift = np.array(_ARROW_DIRECTIONS[event.key()]) * steps
        return np.where(shift == 0, start, rounded(start + shift, transform, snap=snap))
