"""An error that should not happen gets one message, with details to copy. The scene stays."""

import platform

from PySide6.QtWidgets import QMessageBox, QWidget

from explorer import __version__
from explorer.ui.dialogs.messages import show_warning


def report_fault(window: QWidget, details: str) -> None:
    if not any(box.isVisible() for box in window.findChildren(QMessageBox, "fault")):
        about = (
            f"Fit Explorer {__version__}, Python {platform.python_version()}, {platform.platform()}"
        )
        text = "Your points and settings are safe. The details can be copied into a bug report."
        show_warning(window, "Something went wrong.", text, f"{about}\n\n{details}").setObjectName(
            "fault"
        )
