"""Start-up. The worker is launched first, so that it loads while the window does."""

from functools import cache

from PySide6.QtWidgets import QApplication

from explorer import __version__


@cache
def application() -> QApplication:
    app = QApplication.instance() or QApplication(["fit-explorer"])
    assert isinstance(app, QApplication)
    app.setOrganizationName("fit-explorer")
    app.setApplicationName("Fit Explorer")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("fit-explorer")

    from explorer.ui.theme import load_fonts

    load_fonts()
    return app
