"""Start-up. The worker is launched first, so that it loads while the window does."""

import gc
import os
import signal
import sys
import tempfile
import traceback
from functools import cache
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QSettings, QStandardPaths, QTimer
from PySide6.QtGui import QFileOpenEvent, QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication

from explorer import __version__
from explorer.ui.process import launch_worker


class _Application(QApplication):
    def event(self, event: QEvent) -> bool:
        """macOS sends a double-clicked file as an event."""
        if isinstance(event, QFileOpenEvent):
            path = Path(event.file())
            QTimer.singleShot(0, lambda: _front_window().documents.open(path))
            return True
        return super().event(event)


@cache
def application() -> QApplication:
    # Offscreen on Windows, Qt warns unless it is given a folder of fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(__file__).with_name("fonts")))
    app = QApplication.instance() or _Application(["fit-explorer"])
    assert isinstance(app, QApplication)
    app.setOrganizationName("fit-explorer")
    app.setApplicationName("Fit Explorer")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("fit-explorer")
    app.setStyle("Fusion")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    # The fonts ship with the app, so that it reads the same on a machine with none.
    for path in sorted(Path(__file__).with_name("fonts").glob("*.[ot]tf")):
        QFontDatabase.addApplicationFontFromData(path.read_bytes())
    return app


def keep_settings_in(folder: Path) -> None:
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


def _front_window() -> Any:
    from explorer.ui.window import Window

    active = QApplication.activeWindow()
    return active if isinstance(active, Window) else Window.open_windows[-1]


def _show_fault(*error: Any) -> None:
    from explorer.ui.faults import report_fault

    if sys.stderr:
        traceback.print_exception(*error)
    report_fault(_front_window(), "".join(traceback.format_exception(*error)))


def recover(window: Any) -> None:
    """Unsaved work from windows that died comes back, each in a window of its own."""
    from explorer.limits import InputError
    from explorer.ui.autosave import orphans
    from explorer.ui.chrome import tell

    for path, found in orphans(window.autosave.path.parent):
        if isinstance(found, InputError):
            tell(window, "Unsaved work could not be recovered.", f"{found}\nIt is kept as {path}.")
            continue
        used = (
            len(window.session.points) or window.session.unsaved or window.session.document.lesson
        )
        home = window.open_sibling() if used else window
        home.documents.name = "Recovered"
        home.session.load(found, saved=False)
        home.session.notify("This unsaved work was recovered from the last time.")
        if home.autosave.write():
            path.unlink()


def run_app(source: str | None, self_test: bool = False) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()  # loading makes no garbage, and searching it for some would only take time
    app, process = application(), launch_worker()
    app.setWindowIcon(QIcon(str(Path(__file__).with_name("icon.svg"))))

    from explorer.ui.window import Window

    gc.freeze()
    gc.enable()
    if self_test:
        from explorer.ui import selftest

        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            keep_settings_in(Path(folder))
            window = Window(Path(folder), process)
            window.show()
            try:
                return selftest.run(window)
            finally:
                window.session.fitter.link.close()
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    window = Window(Path(data) / "autosave", process)
    sys.excepthook = _show_fault
    window.show()

    def begin() -> None:
        if source:
            window.documents.open(source)
        recover(window)

    QTimer.singleShot(0, begin)
    return app.exec()
