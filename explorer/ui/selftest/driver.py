"""The self-test's hands on the window."""

import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
)

from explorer.ui.window import Window

DialogT = TypeVar("DialogT", bound=QDialog)

_TIMEOUT_SECONDS = 40  # a virus scanner can hold up a first start for long
_CONDITION_POLL_MS = 10
_DIALOG_POLL_MS = 50


class CheckFailed(Exception):
    pass


class Driver:
    """It presses keys, answers dialogs and waits, and notes any fault on the way."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.session = window.session
        self.canvas = window.plot_area.canvas
        self._faults: list[str] = []
        self._dialog_handlers: dict[type, Callable[[Any], None]] = {}
        self.session.scheduler.faulted.connect(self._faults.append)
        # A dialog runs an event loop of its own, so only a timer can answer it.
        self._dialog_timer = QTimer(window, interval=_DIALOG_POLL_MS)
        self._dialog_timer.timeout.connect(self._answer_dialog)
        self._dialog_timer.start()

    def stop(self) -> None:
        self._dialog_timer.stop()

    def record_exception(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        self._faults.append("".join(traceback.format_exception(kind, error, trace)))

    def expect_dialog(self, kind: type[DialogT], handler: Callable[[DialogT], None]) -> None:
        """Call the handler with the next dialog of this class. Any other dialog is a fault."""
        self._dialog_handlers[kind] = handler

    def wait_for(self, description: str, condition: Callable[[], object]) -> None:
        """Run the event loop until the condition holds. A fault or a timeout fails the check."""
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while not self._faults and not condition():
            if time.monotonic() > deadline:
                raise CheckFailed(f"waited in vain for {description}")
            loop = QEventLoop()  # QTest.qWait would crash if a widget raised
            QTimer.singleShot(_CONDITION_POLL_MS, loop.quit)
            loop.exec()
        if self._faults:
            raise CheckFailed(self._faults[0])

    def press_shortcut(self, command_name: str) -> None:
        self.window.activateWindow()
        self.wait_for("the keyboard", lambda: QApplication.activeWindow() is self.window)
        QTest.keySequence(self.window, self.window.menus.actions[command_name].shortcut())

    def canvas_pixel(self, across: float, down: float) -> QPoint:
        rect = self.canvas.transform.rect
        return QPoint(int(rect.x() + across * rect.width()), int(rect.y() + down * rect.height()))

    def expect_file_dialog(self, folder: Path, name: str) -> None:
        def type_file_name(dialog: QFileDialog) -> None:
            dialog.setDirectory(str(folder))
            for edit in dialog.findChildren(QLineEdit, "fileNameEdit"):
                edit.selectAll()
                QTest.keyClicks(edit, name)
                QTest.keyClick(edit, Qt.Key.Key_Return)

        self.expect_dialog(QFileDialog, type_file_name)

    def _answer_dialog(self) -> None:
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, QProgressDialog):
            return
        if handler := self._dialog_handlers.pop(type(dialog), None):
            handler(dialog)
            return
        text = dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle()
        self._faults.append(f"an unexpected dialog: {text}")
        dialog.close()
