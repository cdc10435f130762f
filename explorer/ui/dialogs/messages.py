"""Message boxes, and what every dialog needs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QMessageBox,
    QWidget,
)


def show_warning(parent: QWidget, heading: str, text: str, details: str = "") -> QMessageBox:
    """A message that waits for the user without holding up the caller."""
    box = QMessageBox(
        QMessageBox.Icon.Warning, "Fit Explorer", f"{heading}\n\n{text}", parent=parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def ask(parent: QWidget, question: str, *answers: str) -> str:
    """The answer chosen. Enter gives the first, and Escape the last."""
    box = QMessageBox(QMessageBox.Icon.Question, "Fit Explorer", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    run_dialog(box)
    return box.clickedButton().text() if box.clickedButton() else ""


def ok_or_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(
        QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
    )
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def run_dialog(dialog: QDialog) -> int:
    """Its widgets can still be read afterwards, until the caller returns to the event loop."""
    result = dialog.exec()
    dialog.deleteLater()
    return result
