"""Which fit the worker does next: one runs and one waits, and a newer one replaces that."""

import time
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QProcess, QTimer, Signal

from explorer.core.draw_context import DrawContext
from explorer.core.report import Report
from explorer.document.scene import Scene
from explorer.ui.workers.client import WorkerClient
from explorer.worker.protocol import Failure
from explorer.worker.requests import FitReply, TypesetRequest

# A discarded fit that has run this long is stuck in one slice, so a new worker is quicker.
_STUCK_SECONDS = 1.0
_PATIENCE_MS = 70  # with a slice that holds up an edit. Most end sooner, and have a fit to show.
_MAX_ATTEMPTS = 3  # at a scene that kills the worker
# Once the fit is finished, a view that is still filling in is shown only this often. A repaint can
# take longer than a slice, and the worker would wait for each.
_REFRESH_SECONDS = 0.15

_CRASHED = Report(status="error", message="This fit failed. Your points are safe.")
_KEEPS_DYING = Report(
    status="error", message="The solver keeps stopping on this scene, perhaps for lack of memory."
)


@dataclass(frozen=True, eq=False)
class FitJob:
    scene: Scene
    context: DrawContext
    dragging: bool

    def supersedes(self, running: "FitJob") -> bool:
        """The moves of a drag wait for each other, or a slow fit might never be shown."""
        if self.dragging and running.dragging:
            return False
        new = self.scene
        old = running.scene
        return (new.lab, new.comparison, new.points) != (old.lab, old.comparison, old.points)


class FitScheduler(QObject):
    reported = Signal(object)  # a Report, provisional or final
    typeset = Signal()  # `pictures` has a new formula
    faulted = Signal(str)  # the traceback of a bug in the worker
    gave_up = Signal()  # on a scene that keeps killing the worker

    def __init__(self, parent: QObject, process: QProcess | None = None) -> None:
        super().__init__(parent)
        self.client = WorkerClient(self, process)
        self.pictures: dict[tuple[str, ...], tuple[str, ...]] = {}  # SVG, by lines of LaTeX
        self.requested: FitJob | None = None  # the newest job
        self.answered: FitJob | None = None  # the job behind the last report
        self._waiting = False  # `requested` has yet to be sent
        self.running: FitJob | None = None
        self._discard_running = False
        self.sent_at = 0.0
        self._next_refresh = 0.0
        self._attempts = 0
        self._patience = QTimer(self, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._interrupt_if_superseded)

    @property
    def idle(self) -> bool:
        """Whether the last report is the final one for the newest job."""
        return not self._waiting and self.running is None

    def request(self, scene: Scene, context: DrawContext, *, dragging: bool) -> None:
        self.requested = FitJob(scene, context, dragging)
        self._waiting = True
        if not self.client.busy:
            self._send_next()

    def drop_running_fit(self) -> None:
        """Its scene has gone, so its report must not be shown."""
        if self.running is None:
            return
        if time.monotonic() - self.sent_at > _STUCK_SECONDS:
            self.client.close()
            self._finish_running()
        else:
            self._discard_running = True

    def restart(self) -> None:
        """End a fit that may never end, and begin the newest job in a new worker."""
        self.client.close()
        self._finish_running()
        self._waiting = True
        self._send_next()

    def _send_next(self, *, between_slices: bool = False) -> None:
        job = self.requested
        if job is None:
            return
        # Typesetting is slow, so it waits for a pause, unless a long fit would starve it.
        can_typeset = not job.dragging and (between_slices or not self._waiting)
        formula = job.scene.formula
        if can_typeset and formula not in self.pictures:
            on_reply = partial(self._on_typeset, formula)
            self.client.send(
                TypesetRequest(formula), on_reply, partial(self._on_no_picture, formula)
            )
        elif self._waiting:
            self._waiting = False
            self.running = job
            self.sent_at = time.monotonic()
            self._patience.start()
            self.client.send_fit(
                job.scene, job.context, self._on_fit, self._on_failure, dragging=job.dragging
            )

    def _interrupt_if_superseded(self) -> None:
        if not (self.client.busy and self.running and self.requested):
            return
        if self.requested.supersedes(self.running):
            self.client.interrupt()

    def _finish_running(self) -> FitJob | None:
        """Returns the job that was running, unless it has been discarded."""
        job = None if self._discard_running else self.running
        self.running = None
        self._patience.stop()
        self._discard_running = False
        return job

    def _on_fit(self, reply: FitReply) -> None:
        job = self._finish_running()
        self._attempts = 0
        self._waiting |= reply.unfinished
        # The next job goes first, so that the worker solves while the window paints.
        self._send_next(between_slices=reply.unfinished)
        if job is None:
            return
        now = time.monotonic()
        if job is self.answered and reply.unfinished and now < self._next_refresh:
            return
        self._next_refresh = now + _REFRESH_SECONDS if reply.report.progress == 1 else now
        self.answered = job
        self.reported.emit(reply.report)

    def _on_failure(self, failure: Failure) -> None:
        if failure.kind == "interrupted":
            self._finish_running()
            self._send_next()
            return
        if failure.kind != "lost":
            self._on_fit(FitReply(_CRASHED, unfinished=False))
            self.faulted.emit(failure.message)
            return
        self._finish_running()
        self._attempts += 1
        self._waiting = self._attempts < _MAX_ATTEMPTS
        if self._waiting:
            self._send_next()
        else:
            self._attempts = 0
            self.reported.emit(_KEEPS_DYING)
            self.gave_up.emit()

    def _on_typeset(self, formula: tuple[str, ...], pictures: tuple[str, ...]) -> None:
        self.pictures[formula] = pictures
        self.typeset.emit()
        self._send_next()

    def _on_no_picture(self, formula: tuple[str, ...], failure: Failure) -> None:
        if failure.kind == "lost":
            self._on_failure(failure)
            return
        self._on_typeset(formula, ())
        self.faulted.emit(failure.message)
