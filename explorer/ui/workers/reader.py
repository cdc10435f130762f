"""Reading in a worker of its own, so that the window goes on painting and the user can cancel."""

import weakref
from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QLabel, QProgressDialog, QWidget

from explorer.core.errors import InputError
from explorer.ui.dialogs.messages import let_watch
from explorer.ui.workers.client import WorkerClient
from explorer.worker.jobs import AwaitJob, JobReply, StartJob
from explorer.worker.protocol import Failure

Subject = TypeVar("Subject")
Result = TypeVar("Result")

_QUIET_MS = 400  # a shorter wait gets no dialog, which would only flash
_TURN_MS = 5


class Cancelled(Exception):
    """The user has stopped the reading."""


class Reader(Generic[Subject]):
    """Calls functions on a subject that lives in the worker. `close` ends that."""

    def __init__(self, subject: Subject, title: str, *, in_worker: bool = True) -> None:
        """Work that is sure to be quick need not wait for a worker to start."""
        self._subject = subject
        self._title = title
        self._in_worker = in_worker
        self._client: WorkerClient | None = None
        self.busy = False

    def call(self, function: Callable[[Subject], Result], parent: QWidget | None) -> Result:
        """Wait for the result. Raises the function's InputError, or Cancelled."""
        if not self._in_worker:
            return function(self._subject)
        request = StartJob(function, None if self._client else self._subject)
        if self._client is None:
            self._client = WorkerClient(QCoreApplication.instance())
            self._end_worker = weakref.finalize(self, self._client.discard)
            self._end_worker.atexit = False
        self.busy = True
        outcome = _Wait(self._client, self._title, parent).run(request)
        self.busy = False
        if isinstance(outcome, JobReply):
            result: Result = outcome.result
            return result
        self.close()
        if outcome is None:
            raise Cancelled
        if outcome.kind == "crashed":
            raise RuntimeError(outcome.message)
        raise InputError(outcome.message)

    def close(self) -> None:
        if self._client:
            self._end_worker()
            self._client = None


class _Wait:
    """The wait for one job. Input is held back until the progress dialog is there to take it."""

    def __init__(self, client: WorkerClient, title: str, parent: QWidget | None) -> None:
        self._client = client
        self._title = title
        self._outcome: JobReply | Failure | None = None
        self._label = QLabel(f"{title}\n", textFormat=Qt.TextFormat.PlainText)
        self._dialog = QProgressDialog("", "Cancel", 0, 0, parent)
        self._dialog.reset()  # or it would show itself
        self._dialog.setLabel(self._label)
        self._dialog.setWindowTitle("Fit Explorer")
        self._dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
        self._loop = QEventLoop(self._dialog)
        self._dialog.canceled.connect(self._loop.quit)
        self._dialog.rejected.connect(self._loop.quit)

    def run(self, request: StartJob) -> JobReply | Failure | None:
        """None if the user cancels."""
        self._client.send(request, self._on_reply, self._finish)
        quiet_timer = QTimer(self._dialog, singleShot=True, interval=_QUIET_MS)
        quiet_timer.timeout.connect(self._loop.quit)
        quiet_timer.start()
        if self._outcome is None:
            self._loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        quiet_timer.stop()
        if self._outcome is None:
            let_watch(self._dialog)
            self._dialog.show()
            self._loop.exec()
        self._dialog.hide()
        self._dialog.deleteLater()
        return self._outcome

    def _on_reply(self, reply: JobReply) -> None:
        if reply.done:
            self._finish(reply)
        else:
            self._label.setText(f"{self._title}\n{reply.activity}")
            self._client.send(AwaitJob(), self._on_reply, self._finish)

    def _finish(self, outcome: JobReply | Failure) -> None:
        self._outcome = outcome
        # Taking in a large reply is slow, and so is using it. The window gets a turn between them.
        QTimer.singleShot(_TURN_MS, self._loop, self._loop.quit)
