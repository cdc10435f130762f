"""The window's end of a worker's pipes. Nothing here blocks."""

import pickle
from typing import Any

from PySide6.QtCore import QObject, QProcess, Signal

from explorer.scene import Scene
from explorer.ui.process import launch_worker
from explorer.view import Look
from explorer.worker.protocol import HEADER, Change, Job, packed


class Link(QObject):
    replied = Signal(object)
    lost = Signal()

    def __init__(self, parent: QObject, process: QProcess | None = None) -> None:
        super().__init__(parent)
        self._adopt(process or launch_worker())

    def _adopt(self, process: QProcess) -> None:
        self.process, self._inbox, self._known = process, bytearray(), Scene()
        process.setParent(self)
        process.readyReadStandardOutput.connect(self._read)
        process.finished.connect(self.lost)
        process.errorOccurred.connect(self._failed)

    def _failed(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.lost.emit()

    def send(self, request: Any) -> None:
        if self.process.isWritable():
            self.process.write(packed(request))
        if self.process.state() == QProcess.ProcessState.Running:
            self.process.waitForBytesWritten(0)  # or it would leave only after the next paint

    def send_scene(self, scene: Scene, look: Look, dragging: bool = False) -> None:
        self.send(Job(Change.between(self._known, scene), look, dragging))
        self._known = scene

    def _read(self) -> None:
        self._inbox += self.process.readAllStandardOutput().data()
        if len(self._inbox) >= HEADER.size:
            end = HEADER.size + HEADER.unpack_from(self._inbox)[0]
            if len(self._inbox) >= end:
                reply = pickle.loads(self._inbox[HEADER.size : end])
                del self._inbox[:end]
                self.replied.emit(reply)

    def close(self) -> None:
        self.process.blockSignals(True)
        self.process.kill()
        self.process.waitForFinished(2000)

    def restart(self) -> None:
        self.close()
        self.process.deleteLater()
        self._adopt(launch_worker())
