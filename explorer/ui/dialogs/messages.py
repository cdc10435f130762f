"""Message boxes, and what every dialog needs."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QWidget

_TITLE = "Fit Explorer"

dialog_watchers: list[QObject] = []  # event filters, of presentations that are under way


def let_watch(dialog: QDialog) -> None:
    """Call it before showing a dialog. A presentation finds only its window's own children."""
    for watcher in dialog_watchers:
        dialog.installEventFilter(watcher)


class WarningBox(QMessageBox):
    """It asks nothing, so a presentation may show it later."""

    def __init__(self, parent: QWidget, heading: str, text: str) -> None:
        super().__init__(self.Icon.Warning, _TITLE, f"{heading}\n\n{text}", parent=parent)
        self.heading = heading
        self.setTextFormat(Qt.TextFormat.PlainText)  # it may quote the user's own text


def show_warning(parent: QWidget, heading: str, text: str, details: str = "") -> QMessageBox:
    """Open a warning, and return at once."""
    box = WarningBox(parent, heading, text)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    let_watch(box)
    box.open()
    return box


def ask(parent: QWidget, question: str, *answers: str) -> str:
    """Wait for the user to choose an answer. Enter gives the first, and Escape the last."""
    box = QMessageBox(QMessageBox.Icon.Question, _TITLE, question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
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
    let_watch(dialog)
    result = dialog.exec()
    dialog.deleteLater()
    return result
