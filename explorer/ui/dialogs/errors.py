"""The message for an error that should never happen."""

import platform

from PySide6.QtWidgets import QMessageBox, QWidget

from explorer import __version__
from explorer.ui.dialogs.messages import show_warning

_OBJECT_NAME = "fault"


def report_fault(window: QWidget, details: str) -> None:
    """Show the details for a bug report, unless an earlier fault's message is still open."""
    if any(box.isVisible() for box in window.findChildren(QMessageBox, _OBJECT_NAME)):
        return
    versions = f"Fit Explorer {__version__}, Python {platform.python_version()}"
    box = show_warning(
        window,
        "Something went wrong.",
        "Your points and settings are safe. The details can be copied into a bug report.",
        details=f"{versions}, {platform.platform()}\n\n{details}",
    )
    box.setObjectName(_OBJECT_NAME)
