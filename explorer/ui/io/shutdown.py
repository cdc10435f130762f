"""Keeping the last edit when the system ends the app: a logout, a signal or Ctrl+C."""

import os
import signal
from collections.abc import Callable

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication


def before_shutdown(app: QApplication, save: Callable[[], None]) -> None:
    """Call `save` whenever the app is about to be ended from outside."""
    app.commitDataRequest.connect(lambda manager: save())
    if os.name != "posix":
        return
    # Python runs a handler only between two of its own statements, which may be never while Qt
    # waits, or in the middle of an edit. A pipe brings the signal to the event loop instead.
    read_end, write_end = os.pipe()
    os.set_blocking(write_end, False)
    signal.set_wakeup_fd(write_end)
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda number, frame: None)

    def save_and_end() -> None:
        number = os.read(read_end, 1)[0]
        try:
            save()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    QSocketNotifier(read_end, QSocketNotifier.Type.Read, app).activated.connect(save_and_end)
