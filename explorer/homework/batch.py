"""Marking many files, in a worker process that is ended if one of them takes too long."""

import contextlib
import os
import re
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import explorer
from explorer.core.errors import InputError
from explorer.document.lesson import Lesson
from explorer.homework.marking import MarkedFile, Marker
from explorer.worker.protocol import Failure, encode_message, read_messages
from explorer.worker.requests import Request, WorkerState

# A file that is not done by the first limit waits until the rest are, and then gets the second.
_QUICK_SECONDS = 2.0
_SLOW_SECONDS = 12.0


def returned_files(places: Sequence[Path], not_returned: Sequence[Path] = ()) -> list[Path]:
    """The files, and those in the folders at any depth, but for hidden ones and the teacher's."""
    if places and not any(os.path.lexists(place) for place in places):
        raise InputError(f"There is no file or folder called {places[0]}.")
    own = {os.path.realpath(path) for path in not_returned}
    paths = []
    for place in places:
        if place.is_dir():
            found = (path for path in place.rglob("*") if _is_returned(path, place))
            found = (path for path in found if os.path.realpath(path) not in own)
            paths += sorted(found, key=_natural_order)
        else:
            paths.append(place)
    if not paths:
        raise InputError("There are no files to mark in that folder.")
    return paths


def with_duplicates_named(rows: Sequence[MarkedFile]) -> list[MarkedFile]:
    """Each file that repeats an earlier one, or its student's name, says so."""
    first_by_digest: dict[str, MarkedFile] = {}
    first_by_name: dict[str, MarkedFile] = {}
    named = []
    for row in rows:
        same_file = first_by_digest.setdefault(row.digest, row)
        same_name = first_by_name.setdefault(row.name.casefold(), row)
        note = ""
        if row.digest and same_file is not row:
            note = f"Duplicate of {same_file.path.name}."
        elif row.name and same_name is not row:
            note = f"Duplicate name: also on {same_name.path.name}."
        named.append(replace(row, message=f"{note} {row.message}".strip()))
    return named


class Batch:
    """Run it on one thread. Any other may cancel it."""

    def __init__(self, lesson: Lesson, paths: Sequence[Path]) -> None:
        self._lesson = lesson
        self._paths = paths
        self._worker: subprocess.Popen[bytes] | None = None
        self._cancelled = False

    def run(self) -> Iterator[tuple[int, MarkedFile]]:
        """Each file's place among the paths and its marks, the slow ones last.

        Raises InputError if the lesson cannot be marked.
        """
        try:
            slow = []
            for index, path in enumerate(self._paths):
                if row := self._mark(path, _QUICK_SECONDS):
                    yield index, row
                else:
                    slow.append(index)
            for index in slow:
                path = self._paths[index]
                message = f"Not marked: it took more than {_SLOW_SECONDS:g} s, or too much memory."
                yield index, self._mark(path, _SLOW_SECONDS) or MarkedFile(path, message=message)
        finally:
            self._end_worker()

    def cancel(self) -> None:
        """`run` then ends with an InputError."""
        self._cancelled = True
        if worker := self._worker:
            worker.kill()

    def _mark(self, path: Path, seconds: float) -> MarkedFile | None:
        """None if the worker had to be ended, or died."""
        worker = self._worker or self._start_worker()
        timer = threading.Timer(seconds, worker.kill)
        timer.daemon = True
        timer.start()
        reply = self._ask(_MarkFile(path.absolute()))
        timer.cancel()
        if isinstance(reply, MarkedFile):
            return replace(reply, path=path)
        if reply is None:
            self._end_worker()
            return None
        if reply.kind == "crashed":
            return MarkedFile(path, message=f"Not marked: {reply.message.splitlines()[-1]:.200}")
        return MarkedFile(path, message=reply.message)

    def _start_worker(self) -> "subprocess.Popen[bytes]":
        module = [] if getattr(sys, "frozen", False) else ["-m", "explorer"]
        self._worker = subprocess.Popen(
            [sys.executable, *module, explorer.WORKER_FLAG],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Python looks for modules in the working folder first, and students' files lie there.
            cwd=Path(explorer.__file__).parents[1],
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        reply = None if self._cancelled else self._ask(_Prepare(self._lesson))
        if isinstance(reply, Failure):
            raise InputError(reply.message)
        if reply is None:
            raise InputError("Marking stopped before it had finished.")
        return self._worker

    def _ask(self, request: Request[Any]) -> Any:
        """The reply, or None if the worker has gone."""
        worker = self._worker
        assert worker and worker.stdin and worker.stdout
        try:
            worker.stdin.write(encode_message(request))
            worker.stdin.flush()
        except OSError:
            return None
        return next(read_messages(worker.stdout), None)

    def _end_worker(self) -> None:
        if worker := self._worker:
            self._worker = None
            with contextlib.suppress(OSError), worker:  # which closes its pipes, and waits
                worker.kill()


@dataclass(frozen=True)
class _Prepare(Request[bool]):
    lesson: Lesson

    def run(self, state: WorkerState) -> bool:
        state.subject = Marker.of(self.lesson)
        return True


@dataclass(frozen=True)
class _MarkFile(Request[MarkedFile]):
    path: Path

    def run(self, state: WorkerState) -> MarkedFile:
        assert isinstance(state.subject, Marker)
        return state.subject.mark(self.path)


def _natural_order(path: Path) -> list[str | int]:
    """Puts "s2" before "s10", and "ada" before its copy "ada (1)"."""
    parts = re.split(r"([0-9]+)", str(path.parent / path.stem).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _is_returned(path: Path, folder: Path) -> bool:
    """Any file counts, so that one sent under the wrong suffix is marked or reported."""
    is_hidden = any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
    return not is_hidden and not path.is_dir()
