"""The caller's end of a window's process."""

import contextlib
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import IO, Any

from numpy.typing import NDArray

import explorer
from explorer.core.points import Points
from explorer.labs.common.inputs import inputs_of, targets_of
from explorer.labs.user_model.fit import class_labels
from explorer.notebook.data import Data
from explorer.notebook.messages import CLOSE, WindowState
from explorer.notebook.opening import Opening
from explorer.worker.protocol import encode_message, read_messages

_POLL_SECONDS = 0.1  # on Windows, Ctrl+C cannot end a wait that has no time limit


class WindowHandle:
    """What `show` returns. It follows the window, and keeps its last state once that has closed."""

    def __init__(self, opening: Opening, data: Data) -> None:
        self._data = data
        self._state = WindowState.of(opening.scene)
        self._started = threading.Event()  # it is on show, or else never will be
        self._ended = threading.Event()
        self._is_shown = False
        with tempfile.TemporaryFile() as log:
            self._process = _launch(log)
            threading.Thread(target=self._follow, name="Fit Explorer", daemon=True).start()
            self._send((opening, Path.cwd()))
            _wait_for(self._started)
            if not self._is_shown:
                log.seek(0)
                cause = log.read().decode(errors="replace")
                raise RuntimeError(f"The window could not be opened.\n{cause}")

    @property
    def points(self) -> Points:
        """As edited so far, with `xy`, `classes`, `class_names`, `values` and `test`."""
        return self._state.points

    @property
    def X(self) -> NDArray[Any]:
        """The features of the edited points, with a row for each."""
        return inputs_of(self.points, self._data.predicts)

    @property
    def y(self) -> NDArray[Any]:
        """What is predicted for the edited points. Classes have the labels that you gave."""
        targets = targets_of(self.points, self._data.predicts)
        if self._data.predicts == "class":
            return class_labels(self.points.class_names, self._data.labels)[targets]
        return targets.copy()

    @property
    def lab(self) -> str:
        """The name of the lab on show. That of your own model is "model"."""
        return self._state.lab_name

    @property
    def settings(self) -> dict[str, Any]:
        """Those of the lab on show, or the parameters of your model."""
        return dict(self._state.settings)

    @property
    def closed(self) -> bool:
        return self._ended.is_set()

    def wait(self) -> None:
        """Return once the window has closed."""
        _wait_for(self._ended)

    def close(self) -> None:
        """Close the window, without asking to save."""
        self._send(CLOSE)
        self.wait()

    def __repr__(self) -> str:
        state = "closed" if self.closed else "open"
        return f"<Fit Explorer window, {state}: {len(self.points):,} points in the {self.lab} lab>"

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):  # the window has gone
            self._process.stdin.write(encode_message(message))
            self._process.stdin.flush()

    def _follow(self) -> None:
        """On a thread of its own, for as long as the window lives."""
        assert self._process.stdout
        try:
            with contextlib.suppress(OSError), self._process:
                for state in read_messages(self._process.stdout):
                    self._state = state
                    self._is_shown = True
                    self._started.set()
        finally:
            self._ended.set()
            self._started.set()


def _wait_for(event: threading.Event) -> None:
    while not event.wait(_POLL_SECONDS):
        pass


def _launch(log: IO[bytes]) -> "subprocess.Popen[bytes]":
    environment = explorer.ONE_BLAS_THREAD | dict(os.environ)
    if "cv2" in environment.get("QT_QPA_PLATFORM_PLUGIN_PATH", ""):
        del environment["QT_QPA_PLATFORM_PLUGIN_PATH"]  # OpenCV points it at its own, older Qt
    return subprocess.Popen(
        [sys.executable, "-m", "explorer.notebook"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=log,
        env=environment,
        # Python looks for modules in the working folder first, so that must not be the user's.
        cwd=Path(explorer.__file__).parents[1],
        # Interrupting a cell must not reach the window.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
