"""Small pictures of lessons' steps. A worker of their own fits the scenes, one after another."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage

from explorer.core.bounds import Bounds
from explorer.core.report import Report
from explorer.document.clicker import stops_of
from explorer.document.document import Document
from explorer.document.lesson import Lesson, Step
from explorer.document.scene import Scene
from explorer.ui.pages.page import SLIDE, Page
from explorer.ui.pages.pictures import image_of
from explorer.ui.theme import Theme
from explorer.ui.workers.client import WorkerClient
from explorer.worker.protocol import Failure
from explorer.worker.requests import FitReply


class ThumbnailJob(NamedTuple):
    make_page: Callable[[], Page]  # called in its turn, since it may have to read a file
    width: float  # in the screen's own pixels; 0 if only the report is wanted
    on_done: Callable[[QImage, Report], None]


def telling_scene(lesson: Lesson, index: int) -> Scene:
    """A step at the end of its walk, where it differs most from the others, but unanswered."""
    last = [stop for stop in stops_of(lesson, index) if not stop.reveals][-1]
    return lesson.steps[index].scene.with_view(playhead=last.playhead)


def slide_of(document: Document, theme: Theme) -> Page:
    """In the presenter's sizes, which still show in a small picture."""
    return Page.of(document, replace(theme, large=True))


def views_only(scene: Scene, theme: Theme) -> Page:
    """A page with no words."""
    blank_step = Step(scene, caption=" ", readouts=())  # any caption keeps the lab's remarks off
    return replace(slide_of(Document(scene), theme), step=blank_step, captions=False)


class ThumbnailRenderer(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pending: deque[ThumbnailJob] = deque()  # the first is under way
        self._client: WorkerClient | None = None  # started by the first job

    @property
    def idle(self) -> bool:
        return not self._pending

    def render(self, jobs: Iterable[ThumbnailJob]) -> None:
        """Work through these in order. Any earlier ones are dropped, even half done."""
        self._pending = deque(jobs)
        if not (self._client and self._client.busy):
            self._start_next()

    def stop(self) -> None:
        """Drop the jobs, and end the worker."""
        self._pending.clear()
        if self._client:
            self._client.close()
            self._client.deleteLater()
            self._client = None

    def _start_next(self) -> None:
        if self._pending:
            job = self._pending[0]
            self._request_fit(job, job.make_page(), None)

    def _request_fit(self, job: ThumbnailJob, page: Page, last_report: Report | None) -> None:
        self._client = self._client or WorkerClient(self)
        context = page.draw_context(last_report or Report())
        guessed_bounds = None if last_report else context.bounds
        on_reply = partial(self._on_reply, job, page, guessed_bounds)
        self._client.send_fit(page.scene, context, on_reply, partial(self._on_failure, job))

    def _is_wanted(self, job: ThumbnailJob) -> bool:
        return bool(self._pending) and self._pending[0] is job

    def _on_reply(
        self, job: ThumbnailJob, page: Page, guessed_bounds: Bounds | None, reply: FitReply
    ) -> None:
        """Only a report tells the canvas's range, and shading for another would leave gaps."""
        if self._is_wanted(job):
            guessed_wrong = guessed_bounds not in (None, page.draw_context(reply.report).bounds)
            if reply.unfinished or (job.width and guessed_wrong):
                self._request_fit(job, page, reply.report)
                return
            self._pending.popleft()
            scale = job.width / SLIDE.width()
            job.on_done(image_of(page, reply.report, scale) if scale else QImage(), reply.report)
        self._start_next()

    def _on_failure(self, job: ThumbnailJob, failure: Failure) -> None:
        """Go on, since a step can be chosen without its picture."""
        if self._is_wanted(job):
            self._pending.popleft()
        self._start_next()
