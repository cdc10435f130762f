"""Closes a dialog or menu that a test did not expect, which would otherwise block it for ever."""

from PySide6.QtCore import QThread, QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

# Tests answer a dialog within milliseconds. This leaves room for a very busy machine.
_PATIENCE_MS = 10_000


class DialogGuard:
    def __init__(self):
        self.unanswered = []  # the class and title of each one that had to be closed
        self._last_seen = None
        self.timer = QTimer(interval=_PATIENCE_MS, timeout=self._close_if_still_open)
        self.timer.start()

    def stop(self):
        self.timer.stop()

    def _close_if_still_open(self):
        widget = _blocking_widget()
        if widget is not None and widget is self._last_seen:
            self.unanswered.append(f"{type(widget).__name__}: {widget.windowTitle()}")
            widget.hide()  # this ends `exec`, even for a message box that refuses to close
        self._last_seen = widget


def _blocking_widget():
    # Tests run no event loop of their own, so a running one belongs to some widget's `exec`.
    if QThread.currentThread().loopLevel() == 0:
        return None
    widget = QApplication.activePopupWidget() or QApplication.activeModalWidget()
    return None if isinstance(widget, QProgressDialog) else widget
