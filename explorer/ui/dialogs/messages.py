"""Message boxes, and what every dialog needs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QWidget


def show_warning(parent: QWidget, heading: str, text: str, details: str = "") -> QMessageBox:
    """Open a warning, and return at once."""
    box = _message_box(parent, QMessageBox.Icon.Warning, f"{heading}\n\n{text}")
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def ask(parent: QWidget, question: str, *answers: str) -> str:
    """Wait for the user to choose an answer. Enter gives the first, and Escape the last."""
    box = _message_box(parent, QMessageBox.Icon.Question, question)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    run_dialog(box)
    clicked = box.clickedButton()
    return clicked.text() if clicked else ""


def ok_cancel_buttons(dialog: QDialog) -> QDialogButtonBox:
    """OK and Cancel buttons that accept and reject the dialog."""
    buttons = QDialogButtonBox(
        QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
    )
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def run_dialog(dialog: QDialog) -> int:
    """Wait for a dialog to close, and return its result.

    Its widgets can still be read until the caller returns to the event loop, which deletes it.
    """
    result = dialog.exec()
    dialog.deleteLater()
    return result


def _message_box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Fit Explorer", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)  # it may quote the user's own text
    return box
