"""Start-up. The worker is launched first, so that it loads while the window does."""

import builtins
import gc
import os
import signal
import sys
import tempfile
import traceback
from functools import cache
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QProcess, QSettings, QStandardPaths, QTimer
from PySide6.QtGui import QAccessible, QFileOpenEvent, QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication

from explorer import __version__
from explorer.ui.io.shutdown import before_shutdown
from explorer.ui.widgets.accessibility import accessible_slider
from explorer.ui.workers.process import launch_worker

if TYPE_CHECKING:
    from explorer.ui.window import Window


class _Application(QApplication):
    def __init__(self) -> None:
        super().__init__(["fit-explorer"])
        # At launch, Cocoa sends each word of the command line as a file to open.
        self._arguments = {Path(word).resolve() for word in (*sys.orig_argv, *sys.argv)}

    def event(self, event: QEvent) -> bool:
        """macOS sends a double-clicked file as an event."""
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        path = Path(event.file()).resolve()
        if path in self._arguments:
            self._arguments.remove(path)
        else:
            QTimer.singleShot(0, lambda: _front_window().documents.open(path))
        return True


@cache
def application() -> QApplication:
    # PySide reads the source of every module that is imported, in case it uses `__feature__`.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    # Offscreen on Windows, Qt warns unless it is given a folder of fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(__file__).with_name("fonts")))
    app = QApplication.instance() or _Application()
    assert isinstance(app, QApplication)
    app.setOrganizationName("fit-explorer")
    app.setApplicationName("Fit Explorer")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("fit-explorer")
    app.setWindowIcon(QIcon(str(Path(__file__).with_name("icon.svg"))))
    app.setStyle("Fusion")
    # Not in a window's style sheet, since buttons take their icons before they have a parent.
    app.setStyleSheet("QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }")
    QAccessible.installFactory(accessible_slider)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    # The fonts ship with the app, so that it reads the same on a machine with none.
    for path in sorted(Path(__file__).with_name("fonts").glob("*.[ot]tf")):
        QFontDatabase.addApplicationFontFromData(path.read_bytes())
    return app


def keep_settings_in(folder: Path) -> None:
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


def _front_window() -> "Window":
    from explorer.ui.window import Window

    active = QApplication.activeWindow()
    return active if isinstance(active, Window) else Window.open_windows[-1]


def _show_uncaught_error(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    from explorer.ui.dialogs.errors import report_fault

    details = "".join(traceback.format_exception(kind, error, trace))
    if sys.stderr:  # a standalone app on Windows has none
        sys.stderr.write(details)
    report_fault(_front_window(), details)


def run_app(source: str | None, self_test: bool = False) -> int:
    """Run as the program itself, which owns the signals and the exception hook."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # until there is work to keep
    gc.disable()  # loading makes no garbage, and searching it for some would only take time
    app = application()
    worker = launch_worker()

    from explorer.labs import LABS
    from explorer.ui.io.recovery import recover

    list(LABS.values())  # imports them
    gc.freeze()
    gc.enable()
    if self_test:
        return _run_self_test(worker)
    window = first_window(worker)

    def open_first_documents() -> None:
        if source:
            window.documents.open(source)
        recover(window)

    QTimer.singleShot(0, open_first_documents)
    return app.exec()


def first_window(worker: QProcess) -> "Window":
    """Show it, and have faults reported in it and its work kept when the process is ended."""
    from explorer.ui.window import Window

    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    window = Window(Path(data) / "autosave", worker)
    sys.excepthook = _show_uncaught_error
    before_shutdown(application(), Window.autosave_all)
    window.show()
    return window


def _run_self_test(worker: QProcess) -> int:
    """In a scratch folder, so that it touches neither the user's settings nor their autosaves."""
    from explorer.ui import selftest
    from explorer.ui.window import Window

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        keep_settings_in(Path(folder))
        window = Window(Path(folder), worker)
        window.show()
        try:
            return selftest.run(window)
        finally:
            window.session.scheduler.client.close()
