"""The state of one window. Widgets change it through its methods, and follow its signals."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QProcess, Signal

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.live_table import require_lock_kept
from explorer.core.points import Points
from explorer.core.report import Readout, Report
from explorer.document.document import Document
from explorer.document.history import History
from explorer.document.interpolation import Interpolation, rebased
from explorer.document.lesson import Step
from explorer.document.locks import NO_LOCK, Lock
from explorer.document.scene import Scene
from explorer.document.step_texts import StepTexts
from explorer.files.origin import Origin
from explorer.ui.interaction_state import NO_ROWS, InteractionState
from explorer.ui.io.new_points import with_target_kept
from explorer.ui.lesson_texts import LessonTexts
from explorer.ui.saved_work import SavedWork
from explorer.ui.theme import Theme
from explorer.ui.transition import Transition
from explorer.ui.workers.report_requests import ReportRequests
from explorer.ui.workers.scheduler import FitScheduler

_STAGE_DIGITS = 4  # as many as a room can take in


class Session(InteractionState):
    scene_changed = Signal()  # for every edit and change of view, even on each move of a gesture
    report_changed = Signal()
    theme_changed = Signal()
    texts_changed = Signal()

    def __init__(self, parent: QObject, process: QProcess | None = None) -> None:
        super().__init__(parent)
        self.history = History(Document(Scene()))
        self.origin = Origin()
        self.report = Report()
        self.report_is_stale = True  # it is from before a jump, such as to another step
        self.is_arriving = True  # since the jump, the reports have only been of scenes on the way
        self.theme = Theme()
        self.desk_digits = formatting.DIGITS
        self.stage_digits = _STAGE_DIGITS
        self.hover: int | None = None
        self.hovered_unit: int | None = None  # in a network's diagram
        self.authoring = False  # the lesson editor is open, so no step's lock applies
        self.scheduler = FitScheduler(self, process)
        self.scheduler.reported.connect(self._set_report)
        self.transition = Transition(self)
        self.transition.frame_changed.connect(self._on_transition_frame)

        self._lesson_texts = LessonTexts(self)
        self._saved = SavedWork(self.document)
        self._clean_up_gesture: Callable[[], None] | None = None
        self._requests = ReportRequests(self.scheduler)

    @property
    def document(self) -> Document:
        return self.history.document

    @property
    def scene(self) -> Scene:
        """The scene on show, which during a transition is on its way to the document's."""
        return self.transition.frame or self.history.document.scene

    @property
    def points(self) -> Points:
        return self.scene.points

    @property
    def new_value(self) -> float:
        """What new and relabelled points get. It holds still through a gesture."""
        return self.tool_state.value_among(self.history.committed.scene.points)

    @property
    def step(self) -> Step:
        return self.document.step_on_show.for_scene(self.scene)

    @property
    def lock(self) -> Lock:
        """What the user may not change just now."""
        is_lifted = self.authoring and not self.document.handed_out
        return NO_LOCK if is_lifted else self.document.step.lock

    @property
    def revealed(self) -> bool:
        return self.document.revealed

    @property
    def texts(self) -> StepTexts:
        return self._lesson_texts.shown

    @property
    def on_stage(self) -> bool:
        """Whether it has an audience: in a lesson, or while presenting."""
        return self.theme.large or self.document.lesson is not None

    @property
    def has_messages_in_title(self) -> bool:
        """A step that offers every control leaves them under the canvas, with their buttons."""
        return self.step.controls is not None

    @property
    def report_is_current(self) -> bool:
        """Whether the report is of the document's scene, and not of one before it or on the way."""
        is_newest = self.scheduler.answered is self.scheduler.requested
        return is_newest and not self.report_is_stale and self.transition.frame is None

    @property
    def answer_hidden(self) -> bool:
        return self.step.hides(self.revealed)

    @property
    def visible_readouts(self) -> list[Readout]:
        return self.step.on_show(self.report.readouts, self.revealed)

    @property
    def unsaved(self) -> bool:
        return self._saved.lacks_work_of(self.history.committed)

    @property
    def lesson_unsaved(self) -> bool:
        """Whether the lesson has steps or words that neither its file nor the course holds."""
        return self._saved.lacks_lesson_of(self.document)

    @property
    def draw_context(self) -> DrawContext:
        # A point's own marks and labels would clutter the views that a drag is meant to show.
        hover = None if self.history.in_gesture else self.hover
        return self.scene.draw_context(
            hover=hover,
            hovered_unit=self.hovered_unit,
            digits=self.theme.digits,
            **self._requests.canvas_extent,
        )

    # A gesture previews any number of times, and then commits or cancels.

    def begin_gesture(self, clean_up: Callable[[], None]) -> None:
        """A widget has been grabbed. `clean_up` makes it let go, however the gesture ends."""
        self.end_gesture()
        self._clean_up_gesture = clean_up

    def end_gesture(self, *, keep: bool = True) -> bool:
        """Every gesture ends here, and is kept or cancelled. Returns whether there was one."""
        self.transition.finish()
        clean_up = self._clean_up_gesture
        if clean_up is None:
            return False
        self._clean_up_gesture = None
        clean_up()
        if keep:
            self.commit()
        else:
            self.cancel()
        return True

    def preview(self, scene: Scene) -> None:
        scene = self._without_stale_zooms(self._after_transition(scene))
        before = self.document
        with self.notifying_refusals():
            self._require_allowed(scene)
            self.history.preview(replace(before, scene=scene))
        self._on_document_changed(before)

    def commit(self, *, reframes: bool = False) -> None:
        self._saved.edited_by_user |= self.history.commit(reframes=reframes)
        self._on_document_changed(self.document)

    def cancel(self) -> None:
        self._move_in_history(self.history.cancel)

    # Edits that are one whole undo step.

    def edit(self, scene: Scene, *, reframes: bool = False) -> None:
        """With `reframes`, the scene has a view of its own, and glides there."""
        scene = self._after_transition(scene)
        if not reframes:
            scene = self._without_stale_zooms(scene)
        with self.notifying_refusals():
            if not self.document.lesson and (kept := with_target_kept(self.scene, scene)):
                scene, notice = kept
                reframes = True
                self.notify(notice)
        document = replace(self.document, scene=scene)
        self.edit_document(document, reframes=reframes, glide=reframes)

    def edit_document(
        self,
        document: Document,
        *,
        reframes: bool = False,
        by_user: bool = True,
        glide: bool = False,
    ) -> None:
        """Turning a lesson's page is not `by_user`: it can be undone, but is nothing to save."""
        self.end_gesture()
        before = self.document
        self._saved.edited_by_user |= self.history.commit()
        with self.notifying_refusals():
            if by_user:
                self._require_allowed(document.scene, in_step=document.lesson is before.lesson)
            self.history.preview(document)
        changed = self.history.commit(reframes=reframes)
        if glide:
            self.glide_from(before.scene)
        self._saved.edited_by_user |= changed and by_user
        with self.transition.ignoring_events():
            self._on_document_changed(before, jumped=reframes)

    def amend(self, document: Document) -> None:
        """Extend the last undo step, as a run of keystrokes does."""
        before = self.document
        self.history.document = document
        self._saved.edited_by_user = True
        self._on_document_changed(before)

    def undo(self) -> None:
        self.end_gesture()
        self._saved.edited_by_user = True
        self._move_in_history(self.history.undo)

    def redo(self) -> None:
        self.end_gesture()
        self._saved.edited_by_user = True
        self._move_in_history(self.history.redo)

    # Files.

    def load(self, document: Document, origin: Origin | None = None, *, saved: bool = True) -> None:
        """Start afresh on a document, with no undo history."""
        self.end_gesture()
        before = self.document
        self.history = History(document)
        self.origin = origin or Origin()
        self._saved = SavedWork(document if saved else None)
        self.selection = NO_ROWS
        self.report = Report()
        self._on_document_changed(before, jumped=True)
        self.report_changed.emit()

    def mark_saved(self, origin: Origin | None = None) -> None:
        self.origin = origin or self.origin
        self._saved = SavedWork(self.document)
        self.scene_settled.emit()

    # Changes that are not edits, and are not undone.

    def set_view(self, scene: Scene) -> None:
        """`scene` differs from the current one only in its view, or in the lab on show."""
        scene = self._after_transition(scene)
        if scene.lab_name != self.scene.lab_name:
            self.end_gesture()
        before = self.document
        with self.notifying_refusals():
            if scene.lab_name != before.scene.lab_name:
                self._require_allowed(scene)
            self.history.document = replace(before, scene=scene)
        if before.handed_out:  # where moving the playhead or the probe can be an answer
            self._saved.edited_by_user |= self.document.work != before.work
        self._on_document_changed(before)

    def glide_to(self, scene: Scene) -> None:
        """As `set_view`, but ranges, the camera and the playhead move there smoothly."""
        scene = self._after_transition(scene)
        before = self.document
        self.history.document = replace(before, scene=scene)
        self.glide_from(before.scene)
        self._on_document_changed(before)

    def glide_from(self, start: Scene) -> None:
        """Show the way from this scene to the document's."""
        report = self.report
        end = self.document.scene
        self.transition.start(Interpolation(start, end, report.figures, report.steps))

    def set_theme(self, **changes: Any) -> None:
        self.end_gesture()
        self.theme = replace(self.theme, **changes)
        self._apply_digits()
        self._request_report()
        self.theme_changed.emit()
        self.scene_settled.emit()

    def set_digits(self, *, desk: int | None = None, stage: int | None = None) -> None:
        self.desk_digits = desk or self.desk_digits
        self.stage_digits = stage or self.stage_digits
        self.set_theme()

    def set_hover(self, row: int | None) -> None:
        if row != self.hover:
            self.hover = row
            self.overlay_changed.emit()
            self._request_report()

    def set_hovered_unit(self, unit: int | None) -> None:
        if unit != self.hovered_unit:
            self.hovered_unit = unit
            self._request_report()

    def set_canvas_bounds(self, bounds: Bounds, pixels: tuple[int, int]) -> None:
        """What the canvas really shows, which equal axes can make wider than the scene's range."""
        if self._requests.set_canvas_extent(bounds, pixels):
            self._request_report()

    def _require_allowed(self, scene: Scene, *, in_step: bool = True) -> None:
        """Every edit passes here, to be refused if the table or the lesson's step locks it."""
        document = self.document
        require_lock_kept(document.scene.points, scene.points)
        if in_step:
            self.lock.require_kept(document.step_on_show.scene, document.scene, scene)

    def _without_stale_zooms(self, scene: Scene) -> Scene:
        """A lesson's ranges are its author's, who chose them for the controls on offer."""
        if self.document.lesson or scene.lab.has_axes_of(self.scene.lab):
            return scene
        return scene.with_panels_unzoomed()

    def _after_transition(self, scene: Scene) -> Scene:
        """Finish any transition. What `scene` took over from its frame is finished too."""
        frame = self.transition.frame
        if frame is None:
            return scene
        self.transition.finish()
        return rebased(scene, frame, self.scene)

    def _on_transition_frame(self) -> None:
        if self.transition.frame is None and self.scene.tied:
            self._requests.forget()  # no frame's tied values were taken
        self.scene_changed.emit()
        self._request_report()
        if self.transition.frame is None:
            self._update_texts()
            self.scene_settled.emit()

    def _move_in_history(self, move: Callable[[], None]) -> None:
        before = self.document
        move()
        self._on_document_changed(before, jumped=True)

    def _on_document_changed(self, before: Document, *, jumped: bool = False) -> None:
        """`jumped` means that the new scene does not follow on from the old, as after an undo."""
        old = before.scene
        new = self.document.scene
        other_lab = old.lab_name != new.lab_name or old.lab.predicts != new.lab.predicts
        if jumped or other_lab:
            self.scheduler.drop_running_fit()
            self._requests.forget()
            self.report_is_stale = True
            self.is_arriving = True
        if other_lab:
            self.report = Report()
        if other_lab or old.panels != new.panels:  # the diagram may go without the mouse leaving it
            self.hovered_unit = None
        added = len(new.points) - len(old.points)
        if added < 0 or (jumped and added) or _has_other_rows(old.points, new.points):
            # The rows now belong to other points.
            self.selection = NO_ROWS
            self.hover = None
        self._apply_digits()
        if self.history.in_gesture and new.view is old.view:
            self._request_report()  # at once, so that the worker solves while the widgets follow
        self.scene_changed.emit()  # the canvas answers with the range that it now shows
        self._request_report()
        if not self.history.in_gesture:
            self._update_texts()
            self.scene_settled.emit()
        if other_lab:
            self.report_changed.emit()

    def _apply_digits(self) -> None:
        digits = self.stage_digits if self.on_stage else self.desk_digits
        if digits != self.theme.digits:
            self.theme = replace(self.theme, digits=digits)

    def _update_texts(self) -> None:
        if self.report_is_current or (self.history.in_gesture and not self.report_is_stale):
            self.is_arriving = False
        old_texts = self.texts
        self._lesson_texts.update()
        if self.texts != old_texts:
            self.texts_changed.emit()

    def _request_report(self) -> None:
        self._requests.request(self.scene, self.draw_context, dragging=self.history.in_gesture)

    def _set_report(self, report: Report) -> None:
        self.report = report.with_digits(self.theme.digits)
        self.report_is_stale = False
        self.is_arriving &= report.status != "error"  # after which no other may come
        self._update_texts()
        self._take_tied_values()
        self.report_changed.emit()

    def _take_tied_values(self) -> None:
        """Show in their controls the values that the last report was made with."""
        job = self.scheduler.answered
        if job is None or self.transition.frame or not self.scene.tied:
            return
        fitted = job.scene.with_tied_values(self.report.tied_values)
        scene = self.scene.with_tied_values({name: fitted.lab.values[name] for name in fitted.tied})
        if scene.lab != self.scene.lab:
            self.set_view(scene)


def _has_other_rows(old: Points, new: Points) -> bool:
    return old.link is not new.link and not np.array_equal(old.table_rows, new.table_rows)
