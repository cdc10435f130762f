"""The look of the widgets around the plots, and the few plain ones that they all use."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QToolButton,
    QWidget,
)


def tooltip(text: str) -> str:
    """Tooltips guess at markup, so this makes them show the text as it is, and wrap it."""
    return f"<p>{html.escape(text)}</p>"


def describe(widget: QWidget, name: str, help_: str = "") -> None:
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(help_)
    widget.setToolTip(tooltip(help_ or name))


def label(text: str = "", kind: str = "") -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    made.setObjectName(kind)
    return made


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


class CheckBox(QCheckBox):
    def __init__(self, name: str, help_: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, name, help_)

    def event(self, event: QEvent) -> bool:
        return _claims_space(event) or super().event(event)


class ComboBox(QComboBox):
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
