"""Small pictures of lessons. A worker of their own fits the scenes, one after another."""

from collections import deque
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, QSize, Signal
from PySide6.QtGui import QImage

from explorer.core.report import Report
from explorer.document.lesson import Lesson, Step
from explorer.lessons import Entry
from explorer.ui.paint.page import SLIDE, Page
from explorer.ui.paint.pictures import image_of
from explorer.ui.theme import Theme
from explorer.ui.workers.client import WorkerClient
from explorer.worker.protocol import Failure
from explorer.worker.requests import FitReply

THUMBNAIL_SIZE = QSize(224, 126)
_PIXEL_RATIO = 2  # so that it is sharp on a screen of double density


class ThumbnailRenderer(QObject):
    """It starts at once, and works through the lessons in order."""

    rendered = Signal(str, QImage)  # the lesson's name, and its thumbnail

    def __init__(self, parent: QObject, entries: Iterable[Entry], theme: Theme) -> None:
        super().__init__(parent)
        self.pending = deque(entries)  # the first is under way
        self._theme = theme
        self._client = WorkerClient(self)
        self._start_next()

    def stop(self) -> None:
        self._client.close()

    def _start_next(self) -> None:
        if not self.pending:
            return
        lesson = self.pending[0].load().lesson
        assert lesson
        scene = _step_to_show(lesson).scene
        # Any caption keeps the lab's own remarks off the page.
        blank_step = Step(scene, caption=" ", readouts=())
        self._request_fit(Page(scene, self._theme, blank_step), Report())

    def _request_fit(self, page: Page, last_report: Report) -> None:
        context = page.draw_context(last_report)
        self._client.send_fit(page.scene, context, partial(self._on_reply, page), self._on_failure)

    def _on_reply(self, page: Page, reply: FitReply) -> None:
        if reply.unfinished:
            self._request_fit(page, reply.report)
            return
        entry = self.pending.popleft()
        scale = _PIXEL_RATIO * THUMBNAIL_SIZE.width() / SLIDE.width()
        self.rendered.emit(entry.name, image_of(page, reply.report, scale))
        self._start_next()

    def _on_failure(self, failure: Failure) -> None:
        """Go on, since the lesson can be chosen without its picture."""
        self.pending.popleft()
        self._start_next()


def _step_to_show(lesson: Lesson) -> Step:
    """The last step that is no challenge, or else the first."""
    return next((step for step in reversed(lesson.steps) if not step.challenge), lesson.steps[0])
