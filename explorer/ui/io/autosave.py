"""Each window keeps its unsaved work in a file that it holds a lock on.

A file whose lock is free was left by a window that died. See recovery.py for what happens then.
"""

import contextlib
import json
import time
import uuid
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from explorer.core.errors import InputError
from explorer.document.document import Document
from explorer.files import scenes
from explorer.files.disk import read_file, write_file
from explorer.files.origin import Origin
from explorer.ui.session import Session
from explorer.ui.workers.client import WorkerClient
from explorer.worker.protocol import Failure
from explorer.worker.requests import BackgroundCall

_DELAY_MS = 1500
_QUICK_BYTES = 150_000  # of points and tables; past this, a worker writes, to spare the window


def lock_for(autosave: Path) -> QLockFile:
    lock = QLockFile(str(autosave.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only the death of its owner frees it, never its age
    return lock


def read_origin(autosave: Path) -> Origin:
    try:
        fields = json.loads(read_file(_origin_path(autosave)))
        return Origin(**{key: str(fields[key]) for key in asdict(Origin())})
    except (ValueError, TypeError, KeyError):
        return Origin("Recovered")


def remove_autosave(autosave: Path) -> None:
    with contextlib.suppress(OSError):
        autosave.unlink(missing_ok=True)
        _origin_path(autosave).unlink(missing_ok=True)


def _origin_path(autosave: Path) -> Path:
    return autosave.with_suffix(".origin")


def _write_autosave(path: Path, document: Document, origin: Origin) -> None:
    write_file(_origin_path(path), json.dumps(asdict(origin)).encode())
    scenes.save(path, document)


class Autosave(QObject):
    """It writes committed work only, never the preview of a gesture or a dialog."""

    def __init__(self, session: Session, folder: Path) -> None:
        super().__init__(session)
        self._session = session
        self._warned = False
        self.path = folder / f"{time.time_ns()}-{uuid.uuid4().hex[:8]}{scenes.SUFFIX}"
        self._lock = lock_for(self.path)
        self._written: tuple[object, ...] = ()
        self._writer: WorkerClient | None = None  # the worker that is writing
        self.timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self.timer.timeout.connect(self.write_soon)
        session.scene_settled.connect(self._schedule)

    def _schedule(self) -> None:
        if self._written and not self._writer and not self._session.unsaved:
            self.discard()  # at once, or a kill could bring back work older than the saved file
        elif not self.timer.isActive():
            self.timer.start()

    def write_soon(self) -> None:
        """Write without holding up the window."""
        session = self._session
        if self._writer:
            return
        if session.history.committed.bytes_held <= _QUICK_BYTES or not session.unsaved:
            self.write()
        else:
            self._write_with(self._start_writer)

    def write(self) -> bool:
        """Write at once. Returns whether the work is now safe."""
        if not self._session.unsaved:
            self.discard()
            return True
        self._await_writer()
        return self._write_with(_write_autosave)

    def _write_with(self, write: Callable[[Path, Document, Origin], None]) -> bool:
        document = self._session.history.committed
        origin = self._session.origin
        state = document.work, origin
        try:
            # Another computer that shares the folder may have taken the file over.
            if self._written != state or not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if not self._lock.isLocked():
                    self._lock.tryLock(0)
                write(self.path.absolute(), document, origin)
                self._written = state
        except (InputError, OSError) as error:
            self._warn(str(error))
            return False
        return True

    def _warn(self, cause: str) -> None:
        if not self._warned:
            self._session.notify(f"Autosave is not working, so save often. {cause}")
        self._warned = True
        self._written = ()

    def _start_writer(self, path: Path, document: Document, origin: Origin) -> None:
        self._writer = WorkerClient(self)
        request = BackgroundCall(partial(_write_autosave, path, document, origin))
        self._writer.send(request, self._stop_writer, self._stop_writer)

    def _stop_writer(self, failure: Failure | None) -> None:
        if self._writer:
            self._writer.close()
            self._writer.deleteLater()
            self._writer = None
        if failure is None:
            self._schedule()  # there may have been edits meanwhile
        else:
            self._warn("The writer failed." if failure.kind == "crashed" else failure.message)

    def _await_writer(self) -> None:
        """Or its file could land after a newer one, or after the work was discarded."""
        if self._writer:
            self._writer.wait()

    def hand_over(self) -> None:
        """The app is about to be ended: leave the work where any computer can recover it."""
        self.write()
        self._lock.unlock()

    def discard(self) -> None:
        self._await_writer()
        self.timer.stop()
        self._written = ()
        remove_autosave(self.path)
        self._lock.unlock()
