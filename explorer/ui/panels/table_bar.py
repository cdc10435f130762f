"""The row above the canvas for points from a table: its columns, its rows, edits and the lock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QWidget

from explorer.core import formatting, live_table
from explorer.core.points import Points, Target
from explorer.core.table_link import Part
from explorer.ui import editing
from explorer.ui.plots.table_menus import (
    fill_column_menu,
    fill_filter_menu,
    filter_summary,
    menu_text,
)
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, CheckBox, keep_room_when_hidden, plain_label

_NAME_LENGTHS = (24, 16, 12, 8, 5)  # the longest that fits is used
_PART_HELP: dict[Part, tuple[str, str]] = {
    "x": ("x", "The column on the horizontal axis. A click on the axis's name chooses it too."),
    "y": ("y", "The column on the vertical axis. A click on the axis's name chooses it too."),
    "label": ("Label", "The column of classes to predict."),
    "value": ("y", "The column of numbers to predict."),
}
_FEATURE_CAPTIONS: dict[Part, str] = {"x": "x₁", "y": "x₂"}  # where both axes are inputs


class TableBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[Points, object] | None = None
        self.column_buttons = {
            part: _menu_button(*texts, partial(fill_column_menu, session=session, part=part))
            for part, texts in _PART_HELP.items()
        }
        self.rows_button = _menu_button(
            "Rows",
            "Show only the rows of one category.",
            partial(fill_filter_menu, session=session),
        )
        self.changes_label = plain_label()
        self.put_back_button = Button(
            "Put back",
            self._put_back,
            "Make every point as the file has it. A point's own menu puts back just that one.",
            "link",
        )
        keep_room_when_hidden(self.put_back_button)  # or the first edit would shift the canvas
        self.lock_box = CheckBox(
            "Lock", "Keep the points from being moved, relabelled, added or deleted."
        )
        self.lock_box.clicked.connect(lambda: editing.toggle_lock(session))

        layout = QHBoxLayout(self)
        layout.setContentsMargins(4, 0, 8, 0)
        for button in (*self.column_buttons.values(), self.rows_button):
            layout.addWidget(button)
        layout.addStretch()
        for widget in (self.changes_label, self.put_back_button, self.lock_box):
            layout.addWidget(widget)
        # Long names must not widen the window.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()
        session.scene_settled.connect(self._update_contents)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_contents()

    def _put_back(self) -> None:
        with self._session.notifying_refusals():
            editing.put_back_all(self._session)

    def _update_contents(self) -> None:
        scene = self._session.document.scene
        points = scene.points
        link = points.link
        self.setVisible(link is not None)
        self.lock_box.setChecked(points.locked)
        predicts = scene.lab.predicts
        setting = predicts, self.width(), self._session.theme.large
        if self._shown and self._shown[0] is points and self._shown[1] == setting:
            return
        self._shown = points, setting
        if link is None:
            return
        self.column_buttons["label"].setVisible(predicts == "class")
        self.column_buttons["value"].setVisible(predicts == "value")
        changes = live_table.changes(points)
        counts = changes._asdict().items()
        text = ", ".join(f"{number:,} {kind}" for kind, number in counts if number)
        self.changes_label.setText(text)
        self.changes_label.setToolTip(text)
        self.put_back_button.setVisible(bool(text))

        # Left to Qt, a narrow bar would cut digits out of the counts.
        for name_length in _NAME_LENGTHS:
            self._name_choices(points, predicts, name_length)
            if self.sizeHint().width() <= self.width():
                break
            if text:
                self.changes_label.setText(formatting.count(sum(changes), "change"))

    def _name_choices(self, points: Points, predicts: Target, name_length: int) -> None:
        link = points.link
        assert link
        titles = live_table.titles(points)
        for part, button in self.column_buttons.items():
            column = getattr(link.choice, part)
            if part == "y" and column is None and predicts == "height":
                column = link.choice.label  # one feature: its classes are the heights
            name = "none" if column is None else titles[column]
            caption = _PART_HELP[part][0]
            if predicts != "height":
                caption = _FEATURE_CAPTIONS.get(part, caption)
            button.setAccessibleName(caption)
            button.setText(f"{caption}: {menu_text(name, name_length)} ▾")

        count = int(points.from_table.sum())
        rows = f"{count:,} of {len(link.table):,}" if count < len(link.table) else f"all {count:,}"
        if link.choice.filters:
            rows = f"{menu_text(filter_summary(points), name_length)} ({count:,})"
        self.rows_button.setText(f"Rows: {rows} ▾")


def _menu_button(name: str, help_: str, fill: Callable[[QMenu], None]) -> Button:
    button = Button(name, help_=help_)
    menu = QMenu(button)
    menu.aboutToShow.connect(partial(fill, menu))
    # The mouse leaves the button while the menu has it, and Qt does not tell the button.
    menu.aboutToHide.connect(lambda: button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))
    button.setMenu(menu)
    button.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    return button
