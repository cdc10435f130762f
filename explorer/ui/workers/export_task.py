"""Long work for an export, in a worker of its own: with progress, and cancelled by ending it."""

from collections.abc import Callable
from functools import partial
from types import TracebackType
from typing import Self

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from explorer.core.draw_context import DrawContext
from explorer.core.errors import InputError
from explorer.core.report import Report
from explorer.document.scene import Scene
from explorer.labs.fit import Fit
from explorer.ui.workers.client import OnFailure, WorkerClient
from explorer.worker.protocol import Failure
from explorer.worker.requests import ExportRequest, FitReply, Reply

_PROGRESS_STEPS = 1000


class _Cancelled(Exception):
    pass


class ExportTask:
    """A context manager. If the user cancels, the rest of its block is skipped."""

    def __init__(self, parent: QWidget, title: str, fits: int = 1) -> None:
        self._fits = fits
        self._fits_done = 0
        # The maximum is never reached, since the dialog would then close before the file is made.
        self.dialog = QProgressDialog(title, "Cancel", 0, _PROGRESS_STEPS + 1, parent)
        self.dialog.setWindowTitle("Fit Explorer")
        self.dialog.setWindowModality(Qt.WindowModality.WindowModal)
        self.dialog.show()
        self._client = WorkerClient(self.dialog)
        self._loop = QEventLoop(self.dialog)
        self.dialog.canceled.connect(self._loop.quit)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: object, trace: TracebackType | None) -> bool:
        self._client.close()
        self.dialog.hide()
        self.dialog.deleteLater()
        return kind is _Cancelled

    def report(self, scene: Scene, context: DrawContext) -> Report:
        """The final report, however many slices it takes."""
        while True:
            reply: FitReply = self._wait_for(partial(self._client.send_fit, scene, context))
            share = (self._fits_done + reply.report.progress) / self._fits
            self.dialog.setValue(round(_PROGRESS_STEPS * min(share, 1)))
            if not reply.unfinished:
                self._fits_done += 1
                return reply.report

    def make(self, scene: Scene, make: Callable[[Fit], bytes]) -> bytes:
        """Fit the scene, and call `make` on that fit in the worker."""
        self.report(scene.with_comparison(None), scene.with_panels().draw_context())
        return self._wait_for(partial(self._client.send, ExportRequest(make)))

    def _wait_for(self, send: Callable[[Callable[[Reply], None], OnFailure], None]) -> Reply:
        """Send a request, and keep the window alive until its reply comes."""
        outcomes: list[Reply | Failure] = []

        def finish(outcome: Reply | Failure) -> None:
            outcomes.append(outcome)
            self._loop.quit()

        send(finish, finish)
        if not outcomes and not self.dialog.wasCanceled():
            self._loop.exec()
        if not outcomes or self.dialog.wasCanceled():
            raise _Cancelled
        outcome = outcomes[0]
        if not isinstance(outcome, Failure):
            return outcome
        if outcome.kind == "crashed":
            raise RuntimeError(outcome.message)
        raise InputError(outcome.message)
