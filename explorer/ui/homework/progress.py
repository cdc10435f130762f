"""How far the user has come in each lesson of the built-in course, and their work at its tasks."""

import contextlib
import json
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QSettings

from explorer.core.errors import InputError
from explorer.document.document import Document
from explorer.files import scenes
from explorer.files.disk import read_file, write_file
from explorer.lessons import Entry

_GROUP = "progress"  # in QSettings, and the folder beside their file
_MAX_KEPT_BYTES = 300_000  # of points and tables: writing more would hold up the window


@dataclass(frozen=True)
class Progress:
    step_count: int
    task_count: int
    seen: frozenset[int] = frozenset()
    done: frozenset[int] = frozenset()  # the tasks that have been answered or solved

    @property
    def steps_seen(self) -> int:
        return len(self.seen)

    @property
    def tasks_done(self) -> int:
        return len(self.done)

    @property
    def finished(self) -> bool:
        return self.steps_seen >= self.step_count and self.tasks_done >= self.task_count


def progress_of(name: str) -> Progress | None:
    """None if the lesson has never been opened."""
    try:
        step_count, task_count, seen, done = json.loads(str(QSettings().value(f"{_GROUP}/{name}")))
        return Progress(int(step_count), int(task_count), frozenset(seen), frozenset(done))
    except (ValueError, TypeError):
        return None


def record_progress(name: str, progress: Progress) -> None:
    """Add to what is recorded. That starts afresh if a new release has changed the lesson."""
    old = progress_of(name)
    if old and (old.step_count, old.task_count) == (progress.step_count, progress.task_count):
        progress = replace(progress, seen=progress.seen | old.seen, done=progress.done | old.done)
    if progress != old:
        counts = [progress.step_count, progress.task_count]
        record = json.dumps([*counts, sorted(progress.seen), sorted(progress.done)])
        QSettings().setValue(f"{_GROUP}/{name}", record)


def forget_progress() -> None:
    QSettings().remove(_GROUP)
    shutil.rmtree(_folder(), ignore_errors=True)


def task_work(document: Document) -> Document:
    """The lesson at its start, with just the work at its questions and challenges."""
    lesson = document.lesson
    assert lesson
    return replace(document, attempts=document.task_attempts()).with_lesson(lesson, 0)


def keep_work(name: str, work: Document) -> None:
    """It is a convenience, so a full disk is no reason to interrupt."""
    with contextlib.suppress(InputError, OSError):
        if not work.all_attempts():
            _work_path(name).unlink(missing_ok=True)
        elif work.bytes_held <= _MAX_KEPT_BYTES:
            _folder().mkdir(parents=True, exist_ok=True)
            write_file(_work_path(name), scenes.encode(work))


def resumed(entry: Entry) -> Document:
    """The lesson at its start, with the answers and solutions from earlier visits."""
    fresh = entry.load()
    try:
        kept = scenes.decode(read_file(_work_path(entry.name)))
    except InputError:
        return fresh
    return kept if kept.lesson == fresh.lesson else fresh


def _folder() -> Path:
    return Path(QSettings().fileName()).with_name(_GROUP)


def _work_path(name: str) -> Path:
    return _folder() / f"{name}{scenes.SUFFIX}"
