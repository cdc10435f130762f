"""Each window keeps its unsaved work in a file that it holds a lock on.

A file whose lock is free was left by a window that died.
"""

import contextlib
import time
import uuid
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from explorer.files import scenes
from explorer.files.disk import read_file
from explorer.lesson import Document
from explorer.limits import InputError
from explorer.points import count_held
from explorer.ui.link import Link
from explorer.ui.session import Session
from explorer.worker.protocol import Chore

_DELAY_MS = 1500
_QUICK_POINTS = 5_000  # past this, writing would hold up the window, so a worker does it


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only the death of its owner frees it, never its age
    return lock


def _point_count(document: Document) -> int:
    steps = document.lesson.steps if document.lesson else ()
    all_scenes = document.scene, *(step.scene for step in steps)
    sets = [scene.points for scene in all_scenes]
    sets += [ghost.points for scene in all_scenes for ghost in scene.ghosts]
    return count_held(sets)


class Autosave(QObject):
    def __init__(self, session: Session, folder: Path) -> None:
        super().__init__(session)
        self._session, self._warned = session, False
        self.path = folder / f"{time.time_ns()}-{uuid.uuid4().hex[:8]}{scenes.SUFFIX}"
        self._lock = _lock_for(self.path)
        self._written: tuple[object, ...] = ()
        self._scribe: Link | None = None  # the worker that is writing
        self.timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self.timer.timeout.connect(self._keep_up)
        session.changed.connect(self._schedule)
        session.settled.connect(self._schedule)

    def _schedule(self) -> None:
        if not self.timer.isActive():
            self.timer.start()

    def _keep_up(self) -> None:
        session = self._session
        if self._scribe:
            return
        if _point_count(session.document) <= _QUICK_POINTS or not session.unsaved:
            self.write()
        elif not session.history.in_gesture:  # a drag needs both cores
            self._write_with(self._hand_over)

    def write(self) -> bool:
        """Whether the work is now safe."""
        if not self._session.unsaved:
            self.discard()
            return True
        self._await_scribe()
        return self._write_with(scenes.save)

    def _write_with(self, save: Callable[[Path, Document], None]) -> bool:
        document = self._session.document
        try:
            if self._written != document.work:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.isLocked() or self._lock.tryLock(0)
                save(self.path, document)
                self._written = document.work
        except (InputError, OSError) as error:
            self._warn(str(error))
            return False
        return True

    def _warn(self, cause: str) -> None:
        if not self._warned:
            self._session.notify(f"Autosave is not working, so save often. {cause}")
        self._warned, self._written = True, ()

    def _hand_over(self, path: Path, document: Document) -> None:
        self._scribe = Link(self)
        self._scribe.replied.connect(self._dismiss_scribe)
        self._scribe.lost.connect(lambda: self._dismiss_scribe("The writer stopped."))
        self._scribe.send(Chore(partial(scenes.save, path.absolute(), document)))

    def _dismiss_scribe(self, failure: object) -> None:
        scribe, self._scribe = self._scribe, None
        if scribe:
            scribe.close()
            scribe.deleteLater()
        if failure:
            self._warn(failure if isinstance(failure, str) else "The writer failed.")
        else:
            self._schedule()  # there may have been edits meanwhile

    def _await_scribe(self) -> None:
        """Or its file could land after a newer one, or after the work was discarded."""
        while self._scribe and self._scribe.process.waitForReadyRead():
            pass
        if self._scribe:
            self._dismiss_scribe("The writer stopped.")

    def discard(self) -> None:
        self._await_scribe()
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
