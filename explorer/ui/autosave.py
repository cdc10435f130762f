"""Each window keeps its unsaved work in a file that it holds a lock on.

A file whose lock is free was left by a window that died.
"""

import contextlib
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from explorer.files import scenes
from explorer.files.disk import read_file, write_file
from explorer.lesson import Document
from explorer.limits import InputError
from explorer.ui.session import Session

_DELAY_MS = 1500
_QUICK_POINTS = 20_000  # past this, writing in the middle of a drag would be felt


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only the death of its owner frees it, never its age
    return lock


class Autosave(QObject):
    def __init__(self, session: Session, folder: Path) -> None:
        super().__init__(session)
        self._session, self._warned = session, False
        self.path = folder / f"{time.time_ns()}-{uuid.uuid4().hex[:8]}{scenes.SUFFIX}"
        self._lock = _lock_for(self.path)
        self._written: tuple[object, ...] = ()
        self.timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self.timer.timeout.connect(self.write)
        session.changed.connect(self._schedule)
        session.settled.connect(self._schedule)

    def _schedule(self) -> None:
        if not self.timer.isActive():
            self.timer.start()

    def write(self) -> bool:
        """Whether the work is now safe."""
        session = self._session
        if not session.unsaved:
            self.discard()
            return True
        if session.history.in_gesture and len(session.points) > _QUICK_POINTS:
            return False
        try:
            if self._written != session.document.work:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.isLocked() or self._lock.tryLock(0)
                write_file(self.path, scenes.encode(session.document))
                self._written = session.document.work
        except (InputError, OSError) as error:
            if not self._warned:
                session.notify(f"Autosave is not working, so save often. {error}")
            self._warned = True
            return False
        return True

    def discard(self) -> None:
        self.timer.stop()
        self._written = ()
        with contextlib.suppress(OSError):
            self.path.unlink(missing_ok=True)
        self._lock.unlock()


def orphans(folder: Path) -> Iterator[tuple[Path, Document | InputError]]:
    """Each is locked while the caller takes it over. A damaged one is set aside, not deleted."""
    for path in sorted(folder.glob(f"*{scenes.SUFFIX}"), reverse=True):
        if (lock := _lock_for(path)).tryLock(0):
            try:
                found: Document | InputError = scenes.decode(read_file(path))
            except InputError as error:
                found = error
                with contextlib.suppress(OSError):
                    path = path.replace(path.with_suffix(".damaged"))
            yield path, found
            lock.unlock()
