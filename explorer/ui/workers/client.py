"""The window's end of a worker's pipes: send a request, and be called back with its reply."""

import io
import pickle
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QProcess, QTimer

from explorer.core.draw_context import DrawContext
from explorer.document.scene import Scene
from explorer.ui.workers.process import launch_worker
from explorer.worker.protocol import HEADER, INTERRUPT, Failure, encode_message
from explorer.worker.requests import FitReply, FitRequest, Reply, Request
from explorer.worker.scene_delta import SceneDelta

OnFailure = Callable[[Failure], None]

_LOST = Failure("lost", "The worker process stopped before it had finished.")
_KILL_WAIT_MS = 2000


class WorkerClient(QObject):
    """One request is under way at a time. A worker that has died is replaced at the next one."""

    def __init__(self, parent: QObject | None, process: QProcess | None = None) -> None:
        super().__init__(parent)
        self._callbacks: tuple[Callable[[Any], None], OnFailure] | None = None
        self._last_scene = Scene()
        self._adopt(process or launch_worker())

    @property
    def busy(self) -> bool:
        return self._callbacks is not None

    def send(
        self, request: Request[Reply], on_reply: Callable[[Reply], None], on_failure: OnFailure
    ) -> None:
        """Returns at once. Exactly one of the two functions is called later."""
        assert not self.busy
        self._replace_dead_worker()
        self._callbacks = on_reply, on_failure
        if self.process.state() == QProcess.ProcessState.NotRunning:  # it could not be started
            QTimer.singleShot(0, self, self._on_lost)
            return
        self.process.write(encode_message(request))
        if self.process.state() == QProcess.ProcessState.Running:
            self.process.waitForBytesWritten(0)  # or it would leave only after the next paint

    def send_fit(
        self,
        scene: Scene,
        context: DrawContext,
        on_reply: Callable[[FitReply], None],
        on_failure: OnFailure,
        *,
        dragging: bool = False,
    ) -> None:
        """Send a FitRequest, with only what has changed since the last one."""
        self._replace_dead_worker()
        delta = SceneDelta.between(self._last_scene, scene)
        self._last_scene = scene
        self.send(FitRequest(delta, context, dragging), on_reply, on_failure)

    def interrupt(self) -> None:
        """Ask the worker to give up the request under way. Its reply may still come."""
        self.process.write(encode_message(INTERRUPT))

    def wait(self) -> None:
        """Block until the request under way has had its reply or its failure."""
        while self.busy and self.process.waitForReadyRead():
            pass
        self._on_lost()

    def discard(self) -> None:
        """End the worker for good, without the wait: one that holds much memory is slow to go."""
        self._callbacks = None
        if self.process.state() == QProcess.ProcessState.NotRunning:
            self.deleteLater()
        else:
            self.process.finished.connect(self.deleteLater)
            self.process.kill()

    def close(self) -> None:
        """End the worker. The request under way gets no call."""
        self._callbacks = None
        self.process.blockSignals(True)
        self.process.kill()
        self.process.waitForFinished(_KILL_WAIT_MS)

    def _replace_dead_worker(self) -> None:
        if self.process.state() == QProcess.ProcessState.NotRunning:
            self.process.deleteLater()
            self._adopt(launch_worker())

    def _adopt(self, process: QProcess) -> None:
        self.process = process
        self._inbox = io.BytesIO()
        self._last_scene = Scene()  # which a new worker also starts from
        process.setParent(self)
        process.readyReadStandardOutput.connect(self._read)
        process.finished.connect(self._on_lost)
        process.errorOccurred.connect(self._on_error)

    def _read(self) -> None:
        self._inbox.write(self.process.readAllStandardOutput().data())
        with self._inbox.getbuffer() as received:
            if len(received) < HEADER.size:
                return
            (length,) = HEADER.unpack_from(received)
            if len(received) < HEADER.size + length:
                return
            reply = pickle.loads(received[HEADER.size :])
        self._inbox = io.BytesIO()  # nothing follows a reply until the next request
        self._deliver(reply)

    def _on_error(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._on_lost()

    def _on_lost(self) -> None:
        self._deliver(_LOST)

    def _deliver(self, reply: object) -> None:
        if self._callbacks is None:
            return
        on_reply, on_failure = self._callbacks
        self._callbacks = None
        if isinstance(reply, Failure):
            on_failure(reply)
        else:
            on_reply(reply)
