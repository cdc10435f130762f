"""Long work for an export, in a second worker: with progress, and cancelled by ending it."""

from collections.abc import Callable
from types import TracebackType
from typing import Any

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from explorer.figures import Report
from explorer.labs.lab import Fit
from explorer.limits import InputError
from explorer.scene import Scene
from explorer.ui.link import Link
from explorer.view import Look
from explorer.worker.protocol import Answer, Export

_NOTCHES = 1000


class _Cancelled(Exception):
    pass


class Errand:
    """A context manager. If the user cancels, the rest of its block is skipped."""

    def __init__(self, parent: QWidget, title: str, parts: int = 1) -> None:
        self._parts, self._done = parts, 0
        self.dialog = QProgressDialog(title, "Cancel", 0, _NOTCHES + 1, parent)
        self.dialog.setWindowTitle("Fit Explorer")
        self.dialog.setWindowModality(Qt.WindowModality.WindowModal)
        self.dialog.show()
        self._link, self._loop = Link(self.dialog), QEventLoop(self.dialog)
        self._reply: Any = None
        self._link.replied.connect(self._take)
        self._link.lost.connect(lambda: self._take("The solver stopped before it had finished."))
        self.dialog.canceled.connect(self._loop.quit)

    def __enter__(self) -> "Errand":
        return self

    def __exit__(self, kind: type | None, error: object, trace: TracebackType | None) -> bool:
        self._link.close()
        self.dialog.hide()
        self.dialog.deleteLater()
        return kind is _Cancelled

    def _take(self, reply: Any) -> None:
        self._reply = reply
        self._loop.quit()

    def _wait(self) -> Any:
        if self._reply is None and not self.dialog.wasCanceled():
            self._loop.exec()
        reply, self._reply = self._reply, None
        if reply is None or self.dialog.wasCanceled():
            raise _Cancelled
        if isinstance(reply, str):
            raise InputError(reply)
        if isinstance(reply, Answer) and reply.fault:
            raise RuntimeError(reply.fault)
        return reply

    def report(self, scene: Scene, look: Look) -> Report:
        """The final one."""
        while True:
            self._link.send_scene(scene, look)
            answer: Answer = self._wait()
            share = (self._done + answer.report.progress) / self._parts
            self.dialog.setValue(round(_NOTCHES * min(share, 1)))
            if not answer.more:
                self._done += 1
                return answer.report

    def make(self, scene: Scene, make: Callable[[Fit], bytes]) -> bytes:
        self.report(scene, scene.with_panels().look())
        self._link.send(Export(make))
        return bytes(self._wait())
