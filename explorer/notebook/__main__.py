"""The process of a window that `show` has opened. Of this package, only it loads Qt."""

import contextlib
import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO

from PySide6.QtCore import QObject, Signal

from explorer.document.document import Document
from explorer.files.origin import Origin
from explorer.labs import add_lab
from explorer.labs.user_model.lab import UserLab
from explorer.notebook.messages import CLOSE, WindowState
from explorer.ui.app import application, first_window
from explorer.ui.window import Window
from explorer.ui.workers.process import launch_worker
from explorer.worker.protocol import encode_message, read_messages, take_over_pipes


def run() -> None:
    from_caller, to_caller = take_over_pipes()
    app = application()
    worker = launch_worker()
    messages = read_messages(from_caller)
    opening, folder = next(messages)
    os.chdir(folder)
    if user_lab := opening.scene.labs.get(UserLab.name):
        add_lab(type(user_lab))
    window = first_window(worker)
    window.session.load(Document(opening.scene), Origin("From Python"))
    window.session.notify(opening.notice)
    link = CallerLink(window, messages, to_caller)
    code = app.exec()
    link.finish()
    os._exit(code)  # a thread is still waiting on the caller's pipe


class CallerLink(QObject):
    """Both pipes are served on threads, so a caller that is busy cannot hold up the window."""

    _close_asked = Signal()
    _caller_ended = Signal()

    def __init__(self, window: Window, messages: Iterator[Any], to_caller: BinaryIO) -> None:
        super().__init__()
        self._window: Window | None = window
        self._to_caller = to_caller
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._sent: WindowState | None = None
        window.returns_points = True
        window.session.scene_settled.connect(self._send_state)
        window.destroyed.connect(self._on_window_closed)
        self._close_asked.connect(self._close)
        self._caller_ended.connect(self._on_caller_ended)
        threading.Thread(target=self._listen, args=[messages], daemon=True).start()
        self._send_state()

    def finish(self) -> None:
        """Wait until the caller has been sent everything."""
        self._writer.shutdown()

    def _listen(self, messages: Iterator[Any]) -> None:
        (self._close_asked if CLOSE in messages else self._caller_ended).emit()

    def _send_state(self) -> None:
        assert self._window
        state = WindowState.of(self._window.session.history.committed.scene)
        if state != self._sent:
            self._sent = state
            self._writer.submit(self._write, state)

    def _write(self, state: WindowState) -> None:
        with contextlib.suppress(OSError):  # the caller has gone
            self._to_caller.write(encode_message(state))
            self._to_caller.flush()

    def _on_window_closed(self) -> None:
        """Other windows of this process may stay, and the caller must not wait for them."""
        self._window = None
        self._writer.submit(self._to_caller.close)

    def _close(self) -> None:
        if self._window:
            self._window.close_without_asking()

    def _on_caller_ended(self) -> None:
        """Edits have nowhere to go now, so a window that has some stays, to let them be saved."""
        if self._window is None:
            return
        self._window.returns_points = False
        if self._window.session.unsaved:
            self._window.session.notify("Python has ended. Save the scene to keep your edits.")
        else:
            self._close()


if __name__ == "__main__":
    run()
