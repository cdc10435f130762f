"""The look of the widgets around the plots, and the few plain ones that they all use."""

import html
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QPalette, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QMessageBox,
    QToolButton,
    QWidget,
)

from explorer.ui.theme import Style, font

_TICK = Path(__file__).with_name("tick.svg").as_posix()
_SHEET = """
QToolButton {{ border: 2px solid transparent; border-radius: 6px; padding: 2px; color: {ink}; }}
QToolButton:hover {{ background: {edge}; }}
QToolButton:checked {{ background: {paper}; border-color: {accent}; }}
QToolButton:focus {{ border-color: {ink}; }}
QToolButton:disabled {{ color: {frame}; }}
QToolButton::menu-indicator {{ image: none; }}
QToolButton#quiet {{ color: {muted}; padding: 0 3px; border-width: 1px; }}
QToolButton#quiet:checked {{ color: {accent}; }}
QToolButton#title {{ font-weight: 600; padding: 0; }}
QToolButton#call {{ background: {accent}; color: {paper}; font-weight: 600; padding: 3px 10px; }}
QTabBar::tab {{ padding: 8px 13px; border: none; border-bottom: 3px solid transparent;
    color: {muted}; font-weight: 600; }}
QTabBar::tab:hover, QTabBar::tab:focus {{ color: {ink}; }}
QTabBar::tab:selected {{ color: {accent}; border-color: {accent}; }}
QLabel#heading {{ color: {muted}; font-weight: 600; padding-top: 4px; }}
QLineEdit {{ border: 1px solid {edge}; border-radius: 4px; padding: 1px 3px; background: {paper}; }}
QLineEdit:focus {{ border-color: {accent}; }}
QCheckBox::indicator, QTableView::indicator {{ width: {box}px; height: {box}px;
    border: 1px solid {frame}; border-radius: 3px; background: {paper}; }}
QCheckBox::indicator:checked, QTableView::indicator:checked {{ image: url("{tick}");
    background: #1479bd; border-color: #1479bd; }}
QCheckBox::indicator:focus {{ border-color: {ink}; }}
QScrollArea {{ border: none; }}
QToolTip {{ color: {ink}; background: {paper}; border: 1px solid {edge}; padding: 5px; }}
"""


def dress(window: QWidget, style: Style) -> None:
    role, palette = QPalette.ColorRole, QPalette(style.colour("chrome"), style.colour("chrome"))
    for name, parts in {
        "ink": (role.WindowText, role.Text, role.ButtonText),
        "paper": (role.Base, role.HighlightedText),
        "accent": (role.Highlight, role.Accent, role.Link),
        "frame": (role.PlaceholderText,),
        "chrome": (role.AlternateBase,),
    }.items():
        for part in parts:
            palette.setColor(part, style.colour(name))
    for part in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, part, style.colour("frame"))
    QApplication.setPalette(palette)
    QApplication.setFont(font(14))
    families = ", ".join(f'"{family}"' for family in font(14).families())
    window.setStyleSheet(
        f"* {{ font-family: {families}; font-size: {style.text}px; }}"
        + _SHEET.format(**style.roles, box=style.text - 1, tick=_TICK)
    )


def tip(text: str) -> str:
    """Tooltips guess at markup, so this makes them show the text as it is, and wrap it."""
    return f"<p>{html.escape(text)}</p>"


def describe(widget: QWidget, name: str, help_: str = "") -> None:
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(help_)
    widget.setToolTip(tip(help_ or name))


def label(text: str = "", kind: str = "") -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    made.setObjectName(kind)
    return made


def tell(parent: QWidget, heading: str, text: str, details: str = "") -> QMessageBox:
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


def _claims_space(event: QEvent) -> bool:
    """Space plays a descent, except on a control that the keyboard has reached."""
    asked = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)
    if claimed := asked and event.key() == Qt.Key.Key_Space:  # type: ignore[attr-defined]
        event.accept()
    return claimed


class Button(QToolButton):
    def __init__(
        self, name: str, action: Callable[[], object] | None = None, help_: str = "", kind: str = ""
    ) -> None:
        super().__init__()
        self.setText(name)
        self.setObjectName(kind)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, name, help_)
        if action:
            self.clicked.connect(lambda: action())

    def event(self, event: QEvent) -> bool:
        return _claims_space(event) or super().event(event)


class Tick(QCheckBox):
    def __init__(self, name: str, help_: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, name, help_)

    def event(self, event: QEvent) -> bool:
        return _claims_space(event) or super().event(event)


class Picker(QComboBox):
    def __init__(self, name: str, help_: str = "") -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        describe(self, name, help_)

    def event(self, event: QEvent) -> bool:
        return _claims_space(event) or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event) if self.hasFocus() else event.ignore()


class NumberEdit(QLineEdit):
    """It lets B through, which no number holds, so that a clicker can always blank the screen."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.window().setFocus()  # or the next shortcut would be typed here

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and event.key() == Qt.Key.Key_B:  # type: ignore[attr-defined]
            return False
        return super().event(event)


def checked(button: QAbstractButton, on: bool) -> None:
    button.setCheckable(True)
    button.setChecked(on)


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
