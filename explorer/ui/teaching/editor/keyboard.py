"""The editor's rules for the keyboard."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QScrollArea, QSplitter, QWidget

_LAYOUT_MS = 30  # nested layouts need a few turns of the event loop to settle
_UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_COMMAND_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_ERASING_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


def offered_key(event: QEvent) -> QKeyEvent | None:
    """The key, if Qt is asking whether the focused widget wants it before the shortcuts do."""
    is_offer = event.type() == QEvent.Type.ShortcutOverride
    return event if is_offer and isinstance(event, QKeyEvent) else None


def asks_for_undo_key(event: QEvent) -> bool:
    """A text box leaves these keys to the window, so that there is one history of edits."""
    key = offered_key(event)
    return key is not None and any(map(key.matches, _UNDO_KEYS))


def claim_typing(event: QEvent) -> bool:
    """Keep a letter typed beside a text box from running a command. Returns whether it did."""
    key = offered_key(event)
    if key is None or key.modifiers() & _COMMAND_MODIFIERS:
        return False
    is_typing = key.key() in _ERASING_KEYS or (key.text() != "" and key.text().isprintable())
    if is_typing:
        event.accept()
    return is_typing


def move_focus(panel: QWidget, direction: Literal[1, -1]) -> None:
    """Rows come and go, so Tab follows the layouts. Past either end it goes back to the plots."""
    widgets = list(_in_layout_order(panel))[::direction]
    focused = panel.focusWidget()
    ahead = widgets[widgets.index(focused) + 1 :] if focused in widgets else []
    target = next(filter(_takes_tab, ahead), panel.window())
    target.setFocus(Qt.FocusReason.TabFocusReason)


def scroll_to_focus(widget: QWidget) -> None:
    """Bring the focus, or its text cursor, into sight in the scroll area around the widget."""
    parent = widget.parentWidget()
    while parent and not isinstance(parent, QScrollArea):
        parent = parent.parentWidget()
    if isinstance(parent, QScrollArea):
        QTimer.singleShot(_LAYOUT_MS, parent, partial(_show_focus, parent))


def _show_focus(area: QScrollArea) -> None:
    if focused := area.focusWidget():
        area.ensureWidgetVisible(focused)


def _in_layout_order(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    children: list[QWidget | None] = []
    if isinstance(widget, QSplitter):
        children = [widget.widget(index) for index in range(widget.count())]
    elif isinstance(widget, QScrollArea):
        children = [widget.widget()]
    elif layout := widget.layout():
        items = [layout.itemAt(index) for index in range(layout.count())]
        children = [item.widget() for item in items if item]
    for child in filter(None, children):
        yield from _in_layout_order(child)


def _takes_tab(widget: QWidget) -> bool:
    is_usable = widget.isVisible() and widget.isEnabled()
    return is_usable and bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
