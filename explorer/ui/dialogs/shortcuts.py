"""The sheet of keys and mouse gestures."""

import html
import math
from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

_COLUMNS = 3
_GESTURES = (
    ("Click", "Add a point, or drag one"),
    ("Right-click", "The other class, or a point's menu"),
    ("Wheel", "Zoom; the middle button pans"),
    ("Arrows", "Move the cursor or the selection"),
    ("Enter", "Add a point at the cursor"),
)


class ShortcutSheet(QDialog):
    def __init__(self, shortcuts: Sequence[tuple[str, str]], parent: QWidget) -> None:
        """Each shortcut is its keys, and what they do."""
        super().__init__(parent)
        self.setWindowTitle("Shortcuts")
        cells = [
            f"<td align=right><b>{html.escape(keys)}</b></td><td>{html.escape(title)}</td>"
            for keys, title in (*_GESTURES, *shortcuts)
        ]
        row_count = math.ceil(len(cells) / _COLUMNS)
        rows = [f"<tr>{''.join(cells[row::row_count])}</tr>" for row in range(row_count)]
        text = QTextBrowser()
        text.setAccessibleName("Shortcuts")
        text.setHtml(f"<table cellpadding=4>{''.join(rows)}</table>")
        QVBoxLayout(self).addWidget(text)
        self.resize(1120, 590)
