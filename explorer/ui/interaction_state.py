"""What a window holds besides its document and its fit: the tool, the selection and the notice."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, QTimer, Signal

from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.maths.numerics.arrays import Indices

NO_ROWS = np.zeros(0, dtype=int)
_NOTICE_MS = 7000  # long enough to read two lines twice
_FIRST_VALUE = 1.0
_VALUE_DIGITS = 4  # enough for a year


@dataclass(frozen=True)
class ToolState:
    """What the mouse does on the canvas, and the labels that it gives."""

    tool: str = "add"
    class_index: int = 0
    typed_value: float | None = None
    snap: bool = False

    def value_among(self, points: Points) -> float:
        """Until one is typed, a value that is no outlier among these points."""
        if self.typed_value is not None:
            return self.typed_value
        values = points.values
        if not len(values) or values.min() <= _FIRST_VALUE <= values.max():
            return _FIRST_VALUE
        return formatting.rounded(float(np.median(values)), _VALUE_DIGITS)


class InteractionState(QObject):
    """None of it is saved or undone. `Session` extends it."""

    # For what is too slow to follow a gesture. It also comes when the tool or the theme changes.
    scene_settled = Signal()
    overlay_changed = Signal()  # the selection, the hovered point or the notice needs repainting
    tools_shown_changed = Signal()
    notified = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tools_shown = True  # a presenter's go while the mouse rests
        self.tool_state = ToolState()
        self.selection: Indices = NO_ROWS
        self.notice = ""
        self._notice_timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._notice_timer.timeout.connect(self.notify)

    def set_tool_state(self, **changes: Any) -> None:
        self.tool_state = replace(self.tool_state, **changes)
        self.scene_settled.emit()

    def show_tools(self, *, shown: bool) -> None:
        if shown != self.tools_shown:
            self.tools_shown = shown
            self.tools_shown_changed.emit()

    def select(self, rows: ArrayLike) -> None:
        self.selection = np.asarray(rows, dtype=int)
        self.overlay_changed.emit()

    def notify(self, notice: str = "") -> None:
        """Show a sentence on the canvas for a few seconds."""
        self.notice = notice
        if notice:
            self._notice_timer.start()
        else:
            self._notice_timer.stop()
        self.overlay_changed.emit()
        self.notified.emit(notice)

    @contextlib.contextmanager
    def notifying_refusals(self) -> Iterator[None]:
        """An edit that is refused becomes a notice, and the rest of the block is skipped."""
        try:
            yield
        except InputError as refusal:
            self.notify(str(refusal))
