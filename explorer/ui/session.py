"""The state of one window. Widgets write to it and follow its signals."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QProcess, QTimer, Signal

from explorer.figures import Readout, Report
from explorer.files.origin import Origin
from explorer.history import History
from explorer.lesson import Document, Lesson, Step
from explorer.lessons import is_built_in
from explorer.limits import InputError
from explorer.maths.arrays import Indices
from explorer.points import Points
from explorer.scene import Scene
from explorer.ui.fitter import Fitter
from explorer.ui.theme import Style
from explorer.view import Box, Look

NOTHING = np.zeros(0, dtype=int)
_NOTICE_MS = 7000


@dataclass(frozen=True)
class Pen:
    """What the mouse does on the canvas, and the labels that it gives."""

    tool: str = "add"
    kind: int = 0
    value: float = 1.0
    snap: bool = False


class Session(QObject):
    changed = Signal()  # the scene or its view
    settled = Signal()  # the same, but never in the middle of a gesture
    reported = Signal()
    pointed = Signal()  # the selection, the hover or the notice
    restyled = Signal()
    notified = Signal(str)

    def __init__(self, parent: QObject, process: QProcess | None = None) -> None:
        super().__init__(parent)
        self.history = History(Document(Scene()))
        self.report, self.style, self.pen = Report(), Style(), Pen()
        self.selection: Indices = NOTHING
        self.hover: int | None = None
        self.revealed, self.notice = False, ""
        self._saved, self._edited = self.document.work, False
        self.origin = Origin()
        self._saved_lesson: Lesson | None = None
        self._release_gesture: Callable[[], None] | None = None
        self._canvas: dict[str, Any] = {}
        self._asked: tuple[Any, ...] = ()
        self._notice_timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._notice_timer.timeout.connect(self.notify)
        self.fitter = Fitter(self, process)
        self.fitter.reported.connect(self._take)

    @property
    def document(self) -> Document:
        return self.history.document

    @property
    def scene(self) -> Scene:
        return self.history.document.scene

    @property
    def points(self) -> Points:
        return self.scene.points

    @property
    def step(self) -> Step:
        return self.document.step.seen_from(self.scene)

    @property
    def hiding(self) -> bool:
        return self.step.hides(self.revealed)

    @property
    def numbers(self) -> list[Readout]:
        return self.step.on_show(self.report.readouts, self.revealed)

    @property
    def unsaved(self) -> bool:
        return self._edited and self.history.committed.work != self._saved

    @property
    def lesson_unsaved(self) -> bool:
        """Whether the lesson has steps or words that neither its file nor the course holds."""
        lesson = self.document.lesson
        return lesson is not None and lesson != self._saved_lesson and not is_built_in(lesson)

    @property
    def look(self) -> Look:
        # A point's own marks and labels would clutter the views that a drag is meant to show.
        hover = None if self.history.in_gesture else self.hover
        return self.scene.look(hover=hover, **self._canvas)

    # Edits: a gesture previews any number of times, then commits or cancels.

    def begin_gesture(self, release: Callable[[], None]) -> None:
        """A widget has been grabbed. `release` makes it let go, however the gesture ends."""
        self.end_gesture()
        self._release_gesture = release

    def end_gesture(self, keep: bool = True) -> bool:
        """Every gesture ends here, and is kept or cancelled. Returns whether there was one."""
        release = self._release_gesture
        if release is None:
            return False
        self._release_gesture = None
        release()
        if keep:
            self.commit()
        else:
            self.cancel()
        return True

    def preview(self, scene: Scene) -> None:
        before = self.document
        with self.notifying_refusals():
            self.history.preview(replace(before, scene=scene))
        self._moved_from(before)

    def commit(self, reframes: bool = False) -> None:
        self._edited |= self.history.commit(reframes)
        self._moved_from(self.document)

    def cancel(self) -> None:
        self._jump(self.history.cancel)

    def edit(self, scene: Scene, reframes: bool = False) -> None:
        self.revise(replace(self.document, scene=scene), reframes)

    def revise(self, document: Document, reframes: bool = False, by_user: bool = True) -> None:
        """One whole undo step. Turning a lesson's page is one, but is nothing to save."""
        self.end_gesture()
        before = self.document
        self._edited |= self.history.commit()
        with self.notifying_refusals():
            self.history.preview(document)
        self._edited |= self.history.commit(reframes) and by_user
        self._moved_from(before, fresh=reframes)

    def amend(self, document: Document) -> None:
        """Carry on the last undo step."""
        before, self.history.document, self._edited = self.document, document, True
        self._moved_from(before)

    def undo(self) -> None:
        self.end_gesture()
        self._edited = True
        self._jump(self.history.undo)

    def redo(self) -> None:
        self.end_gesture()
        self._edited = True
        self._jump(self.history.redo)

    def _jump(self, travel: Any) -> None:
        before = self.document
        travel()
        self._moved_from(before, fresh=True)

    def load(self, document: Document, origin: Origin | None = None, saved: bool = True) -> None:
        self.end_gesture()
        self.origin = origin or Origin()
        self._saved_lesson = document.lesson if saved else None
        before, self.history = self.document, History(document)
        self._saved, self._edited = document.work if saved else (), not saved
        self.selection, self.revealed, self.report = NOTHING, False, Report()
        self._moved_from(before, fresh=True)
        self.reported.emit()

    def mark_saved(self, origin: Origin | None = None) -> None:
        self.origin = origin or self.origin
        self._saved_lesson = self.document.lesson
        self._saved, self._edited = self.document.work, False
        self.settled.emit()

    # Changes that are not edits.

    def show(self, scene: Scene) -> None:
        if scene.lab_name != self.scene.lab_name:
            self.end_gesture()
        before = self.document
        self.history.document = replace(before, scene=scene)
        self._moved_from(before)

    def reveal(self, revealed: bool) -> None:
        self.revealed = revealed
        self.settled.emit()
        self.reported.emit()

    def set_pen(self, **changes: Any) -> None:
        self.pen = replace(self.pen, **changes)
        self.settled.emit()

    def set_style(self, **changes: bool) -> None:
        self.end_gesture()
        self.style = replace(self.style, **changes)
        self.restyled.emit()
        self.settled.emit()

    def select(self, rows: Any) -> None:
        self.selection = np.asarray(rows, dtype=int)
        self.pointed.emit()

    def point_at(self, row: int | None) -> None:
        if row != self.hover:
            self.hover = row
            self.pointed.emit()
            self._ask()

    def notify(self, notice: str = "") -> None:
        self.notice = notice
        self._notice_timer.start() if notice else self._notice_timer.stop()
        self.pointed.emit()
        self.notified.emit(notice)

    @contextlib.contextmanager
    def notifying_refusals(self) -> Iterator[None]:
        """An edit that is refused becomes a notice, and the rest of the block is skipped."""
        try:
            yield
        except InputError as refusal:
            self.notify(str(refusal))

    def canvas_shows(self, box: Box, pixels: tuple[int, int]) -> None:
        self._canvas = {"box": box, "pixels": pixels}
        self._ask()

    def _moved_from(self, before: Document, fresh: bool = False) -> None:
        old, new = before.scene, self.scene
        now = self.document
        if (before.at, bool(before.lesson)) != (now.at, bool(now.lesson)) or (
            now.lesson and before.step.scene is not now.step.scene
        ):
            self.revealed = False
        other_lab = old.lab_name != new.lab_name or old.lab.labelled_by != new.lab.labelled_by
        if fresh or other_lab:
            self.fitter.new_epoch()
            self._asked = ()
        if other_lab:
            self.report = Report()
        if len(new.points) < len(old.points) or (fresh and len(new.points) != len(old.points)):
            self.selection, self.hover = NOTHING, None
        self.changed.emit()  # the canvas answers with the range that it now shows
        self._ask()
        if not self.history.in_gesture:
            self.settled.emit()
        if other_lab:
            self.reported.emit()

    def _ask(self) -> None:
        scene, look, dragging = self.scene, self.look, self.history.in_gesture
        asked = scene.lab, scene.points, scene.ghosts, scene.view.maximised, look, dragging
        if asked != self._asked:
            self._asked = asked
            self.fitter.wish(scene, look, dragging)

    def _take(self, report: Report) -> None:
        self.report = report
        self.reported.emit()
