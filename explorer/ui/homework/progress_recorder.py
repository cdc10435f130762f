"""Records progress as a window goes through the built-in course. A lecture records nothing."""

from PySide6.QtCore import QObject

from explorer.document.lesson import Lesson
from explorer.document.step_texts import is_solved
from explorer.lessons import course, is_built_in
from explorer.ui.homework.progress import Progress, keep_work, record_progress, task_work
from explorer.ui.session import Session


class ProgressRecorder(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._lesson: Lesson | None = None
        self._name = ""  # of that lesson in the course, if it is there
        self._recorded: object = None  # so that a playing run costs nothing
        self._kept_work: object = None
        session.scene_settled.connect(self._record)
        session.report_changed.connect(self._record)

    @property
    def is_recording(self) -> bool:
        session = self._session
        return bool(self._name) and not session.theme.large and not session.authoring

    def _record(self) -> None:
        session = self._session
        document = session.document
        if session.history.in_gesture:
            return
        if document.lesson is not self._lesson:
            self._lesson = document.lesson
            self._name = _name_in_course(document.lesson)
            self._recorded = None
            self._kept_work = None
        if document.lesson is None or not self.is_recording:
            return
        is_done = self._is_done()
        if self._recorded == (document.work, is_done):
            return
        self._recorded = document.work, is_done
        steps = document.lesson.steps
        here = frozenset([document.step_index])
        done = here if is_done else frozenset()
        task_count = sum(step.is_task for step in steps)
        record_progress(self._name, Progress(len(steps), task_count, here, done))
        work = task_work(document)
        # Merely opening a lesson without its earlier work, as a lecture does, must not erase that.
        if self._kept_work not in (None, work.work):
            keep_work(self._name, work)
        self._kept_work = work.work

    def _is_done(self) -> bool:
        session = self._session
        if not session.document.step.has_challenge:
            return session.document.response is not None
        is_final = session.scheduler.idle and session.transition.frame is None
        return is_final and is_solved(session.step, session.scene, session.report)


def _name_in_course(lesson: Lesson | None) -> str:
    if lesson is None or not is_built_in(lesson):
        return ""
    return next(name for name, entry in course().items() if entry.title == lesson.title)
