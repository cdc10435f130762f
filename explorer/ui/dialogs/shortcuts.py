"""The sheet of keys and mouse gestures."""

import html
import math
from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from explorer.ui.widgets.screen import resize_within_screen

_COLUMN_COUNT = 3
_GESTURES = (
    ("Click", "Add a point, or drag one"),
    ("Right-click", "The other class, or a menu"),
    ("Wheel, pinch", "Zoom; on an axis, that axis alone"),
    ("Middle drag", "Pan; so does a drag in a side view"),
    ("Double-click", "Reset a side view or an axis"),
    ("Arrows", "Move the cursor or the selection"),
    ("Enter", "Add a point at the cursor"),
)


class ShortcutSheet(QDialog):
    def __init__(self, shortcuts: Sequence[tuple[str, str]], parent: QWidget) -> None:
        """Each shortcut is a pair: its keys, and what they do."""
        super().__init__(parent)
        self.setWindowTitle("Shortcuts")
        browser = QTextBrowser()
        browser.setAccessibleName("Shortcuts")
        browser.setHtml(_html_table([*_GESTURES, *shortcuts]))
        layout = QVBoxLayout(self)
        layout.addWidget(browser)
        resize_within_screen(self, QSize(1120, 680))


def _html_table(shortcuts: Sequence[tuple[str, str]]) -> str:
    """The shortcuts run down each column in turn."""
    entries = [
        f"<td align=right><b>{html.escape(keys)}</b></td><td>{html.escape(title)}</td>"
        for keys, title in shortcuts
    ]
    row_count = math.ceil(len(entries) / _COLUMN_COUNT)
    rows = [f"<tr>{''.join(entries[row::row_count])}</tr>" for row in range(row_count)]
    return f"<table cellpadding=4>{''.join(rows)}</table>"
