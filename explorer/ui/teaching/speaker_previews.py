"""What the room cannot see yet: the next click's picture, and the answer with its own numbers."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from explorer.core.report import Report
from explorer.document.clicker import at_stop, stops_of
from explorer.document.document import Document
from explorer.document.step_texts import StepTexts, texts_of
from explorer.ui.session import Session
from explorer.ui.teaching import navigation
from explorer.ui.teaching.thumbnails import ThumbnailJob, ThumbnailRenderer, slide_of


class Previews(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.renderer = ThumbnailRenderer(self)
        self.next_document: Document | None = None
        self.next_image = QImage()
        # An answer may change the scene, so the numbers on show are not the ones that it quotes.
        self.answered_texts: StepTexts | None = None
        self._answered: Document | None = None
        self._made_for: tuple[object, ...] = ()

    def update(self, width: float) -> None:
        """Make whatever has become out of date, with a picture this wide."""
        session = self._session
        coming = navigation.next_document(session)
        answered = _with_answer(session.document) if session.answer_hidden else None
        made_for = (coming, answered, session.theme, width)
        if made_for == self._made_for:
            return
        self._made_for = made_for
        if coming != self.next_document:
            self.next_image = QImage()
        if answered != self._answered:
            self.answered_texts = None
        self.next_document = coming
        self._answered = answered
        jobs = []
        if answered and self.answered_texts is None:
            on_done = partial(self._on_answer_fitted, answered)
            jobs.append(ThumbnailJob(partial(slide_of, answered, session.theme), 0, on_done))
        if coming:
            page = partial(slide_of, coming, session.theme)
            jobs.append(ThumbnailJob(page, width, self._on_next_rendered))
        self.renderer.render(jobs)

    def stop(self) -> None:
        self._made_for = ()
        self.renderer.stop()

    def _on_answer_fitted(self, answered: Document, image: QImage, report: Report) -> None:
        step = answered.step_on_show
        self.answered_texts = texts_of(step, answered.scene, report, self._session.theme.digits)
        self.changed.emit()

    def _on_next_rendered(self, image: QImage, report: Report) -> None:
        self.next_image = image
        self.changed.emit()


def _with_answer(document: Document) -> Document:
    """As it will be when the answer appears."""
    assert document.lesson
    stops = stops_of(document.lesson, document.step_index)
    first = next(stop for stop in stops if stop.reveals == document.step.reveal_count)
    return at_stop(document, document.step_index, first)


def describe_change(now: Document, coming: Document | None) -> str:
    """In a few words, what a click does."""
    if now.lesson is None:
        return "one step of the run" if now.scene.lab.plays else "nothing"
    if coming is None:
        return "nothing, since this is the end"
    if coming.lesson_title != now.lesson_title:
        return f"the lesson “{coming.lesson_title}”"
    if coming.step_index != now.step_index:
        return f"step {coming.step_index + 1}"
    if coming.revealed and not now.revealed:
        return "the answer"
    if coming.reveals != now.reveals:
        return f"line {coming.reveals} of {len(coming.step.derivation)} of the derivation"
    playhead = coming.scene.view.playhead
    return "the run plays to its end" if playhead is None else f"the run goes to step {playhead:,}"
