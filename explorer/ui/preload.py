"""Work done in pauses, so that a first use or the next click does not have to wait for it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from importlib import import_module

from PySide6.QtCore import QDeadlineTimer, QTimer
from PySide6.QtGui import QCursor

from explorer.document.captions import formulas_in
from explorer.document.lesson import Step
from explorer.lessons import in_course
from explorer.ui.session import Session
from explorer.worker.typeset import typeset_if_valid

# The first frame needs none of these. A slow one comes after its parts, to share out the time.
MODULES = (
    "numpy.ma",  # for np.unique
    "ziafont",
    "latex2mathml.converter",
    "ziamath",
    "explorer.files.tables",
    "explorer.ui.dialogs.import_table",
    "explorer.ui.teaching.editor",
)
_PAUSE_MS = 100
_SLICE_MS = 8  # no more jobs are begun after this long


class Preloader(QTimer):
    """It imports modules and typesets formulas, but only while the fit and the mouse rest."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, interval=_PAUSE_MS)
        self._session = session
        self._jobs: deque[Callable[[], object]] = deque(
            partial(import_module, name) for name in MODULES
        )
        self._jobs.append(partial(in_course, ""))  # which reads every lesson's title
        self._place: tuple[str, int] | None = None  # a lesson's title, and a step of it
        self._mouse_position = QCursor.pos()
        self.timeout.connect(self._run_slice)
        session.scene_settled.connect(self._follow_lesson)
        self.start()

    def _follow_lesson(self) -> None:
        document = self._session.document
        place = document.lesson_title, document.step_index
        if document.lesson is None or place == self._place:
            return
        self._place = place
        for step in document.lesson.steps[document.step_index :][:2]:  # this one and the next
            self._jobs.extend(partial(typeset_if_valid, latex) for latex in _formulas_of(step))
        self.start()

    def _run_slice(self) -> None:
        has_moved = QCursor.pos() != self._mouse_position
        self._mouse_position = QCursor.pos()
        if has_moved or self._session.history.in_gesture or not self._session.report_is_current:
            return
        deadline = QDeadlineTimer(_SLICE_MS)
        while self._jobs and not deadline.hasExpired():
            self._jobs.popleft()()
        if not self._jobs:
            self.stop()


def _formulas_of(step: Step) -> list[str]:
    lines = [
        line.strip()
        for each in (step, step.answered())
        for line in (each.scene.formula if each.formula is None else each.formula)
    ]
    return [*formulas_in(step.all_texts), *lines]
