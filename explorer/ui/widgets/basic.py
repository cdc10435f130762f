"""Qt's labels, buttons and boxes, with accessible names and the app's rules for the keyboard.

Buttons and boxes take the focus from Tab but not from a click, so the keys stay with the canvas.
"""

import html
from collections.abc import Callable, Iterable
from typing import Literal

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QLineEdit, QToolButton, QWidget

# The object names by which the style sheet tells buttons apart. "call" is a call to action.
ButtonKind = Literal["", "quiet", "note", "title", "call", "link", "card", "plain"]


def tooltip(text: str) -> str:
    """Markup that shows the text as it is, and wraps it. Qt would guess whether it is markup."""
    return f"<p>{html.escape(text)}</p>"


def describe(widget: QWidget, name: str, help_: str = "") -> None:
    """Give a widget its tooltip, and its name and description for screen readers."""
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(help_)
    widget.setToolTip(tooltip(help_ or name))


def plain_label(text: str = "", *, wrap: bool = False) -> QLabel:
    """A label that never takes its text for markup."""
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)


def heading_label(text: str = "", *, wrap: bool = False) -> QLabel:
    label = plain_label(text, wrap=wrap)
    label.setObjectName("heading")
    return label


def keep_room_when_hidden(widget: QWidget, *, keep: bool = True) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(keep)
    widget.setSizePolicy(policy)


def pass_focus_on(widget: QWidget) -> None:
    """Call it before hiding a widget, or Qt might hand the focus to a text box."""
    window = widget.window()
    focused = window.focusWidget()
    if focused and widget.isAncestorOf(focused):
        window.setFocus()


def fill_combo_box(box: QComboBox, entries: Iterable[tuple[object, str]]) -> None:
    """Replace its entries. Each is a value and its title."""
    box.clear()
    for value, title in entries:
        box.addItem(title, value)


class Button(QToolButton):
    def __init__(
        self,
        name: str = "",
        on_click: Callable[[], object] | None = None,
        help_: str = "",
        kind: ButtonKind = "",
    ) -> None:
        super().__init__()
        self.setText(name)
        self.setObjectName(kind)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, name, help_)
        if on_click:
            self.clicked.connect(lambda: on_click())  # without the signal's `checked`

    def event(self, event: QEvent) -> bool:
        return _claim_space(event) or super().event(event)


class CheckBox(QCheckBox):
    def __init__(self, name: str, help_: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, name, help_)

    def event(self, event: QEvent) -> bool:
        return _claim_space(event) or super().event(event)


class ComboBox(QComboBox):
    def __init__(self, name: str, help_: str = "") -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        describe(self, name, help_)

    def event(self, event: QEvent) -> bool:
        return _claim_space(event) or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()  # the user is scrolling past


class NumberEdit(QLineEdit):
    """A box in which to type a number."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.window().setFocus()  # or the next shortcut would be typed here

    def event(self, event: QEvent) -> bool:
        # No number holds a B, so it stays a shortcut, and a clicker can always blank the screen.
        if _is_shortcut_override(event, Qt.Key.Key_B):
            return False
        return super().event(event)


def _is_shortcut_override(event: QEvent, key: Qt.Key) -> bool:
    """Whether Qt is asking the focused widget if it wants this key before the shortcuts do."""
    if event.type() != QEvent.Type.ShortcutOverride:
        return False
    return isinstance(event, QKeyEvent) and event.key() == key


def _claim_space(event: QEvent) -> bool:
    """Make Space work the focused control instead of playing. Returns whether it did."""
    if not _is_shortcut_override(event, Qt.Key.Key_Space):
        return False
    event.accept()
    return True
