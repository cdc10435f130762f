"""The lesson's words on show. They follow the reports, but never a stale or passing one."""

from dataclasses import replace
from typing import TYPE_CHECKING

from explorer.document.captions import EXAMPLE_CHANGED
from explorer.document.steady_texts import texts_so_far
from explorer.document.step_texts import StepTexts, texts_of

if TYPE_CHECKING:
    from explorer.ui.session import Session


class LessonTexts:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self.shown = StepTexts()
        self._page: tuple[object, ...] = ()
        self._was_revealed = False

    def update(self) -> None:
        session = self._session
        self._forget_other_pages()
        texts = self._texts() if session.document.lesson else StepTexts()
        is_passing = not (
            session.report_is_current or session.is_arriving or session.history.in_gesture
        )
        if not (is_passing and EXAMPLE_CHANGED in (texts.caption, texts.answer)):
            self.shown = texts

    def _forget_other_pages(self) -> None:
        """An answer that changes the scene must not be shown with the numbers from before."""
        document = self._session.document
        page = (document.lesson_title, document.step_index, document.scene.lab_name)
        if page != self._page:
            self.shown = StepTexts()
        elif document.revealed != self._was_revealed and document.step.reveal:
            self.shown = replace(self.shown, answer="", why="")
        self._page = page
        self._was_revealed = document.revealed

    def _texts(self) -> StepTexts:
        session = self._session
        digits = session.theme.digits
        job = session.scheduler.answered
        if session.is_arriving or job is None:
            return texts_so_far(session.step, session.document.scene, None, self.shown, digits)
        report = session.report
        scene = job.scene.with_tied_values(report.tied_values)
        if session.report_is_current and session.scheduler.idle and not job.dragging:
            return texts_of(session.step, scene, report, digits)
        return texts_so_far(session.step, scene, report, self.shown, digits)
