"""The labs' tabs, the class or value that new points get, and the Lessons and Present buttons."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QTabBar, QWidget

from explorer.core import limits
from explorer.labs import LABS
from explorer.ui import editing
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, NumberEdit, describe, plain_label, tooltip
from explorer.ui.widgets.icons import class_icon
from explorer.ui.widgets.typed_numbers import parse_number

_CLASS_ICON_SIZE = QSize(20, 20)


def choose_lab(session: Session, name: str) -> None:
    if name != session.scene.lab_name:
        session.set_view(replace(session.scene, lab_name=name).with_view(maximised=""))


def choose_class(session: Session, class_index: int) -> None:
    """Give this class to new points and to the selected ones. Past the last, it is a new class."""
    class_index = min(class_index, len(session.points.class_names))
    session.set_tool_state(class_index=class_index)
    if len(session.selection):
        editing.change(session, session.selection, classes=class_index)


class TopBar(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        """`actions` holds the menus' actions, by the names of their commands."""
        super().__init__()
        self._session = session

        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Labs")
        for lab in LABS.values():
            tab_index = self.tabs.addTab(lab.title)
            self.tabs.setTabToolTip(tab_index, tooltip(lab.help))
        self.tabs.currentChanged.connect(self._on_tab_changed)

        self._new_points_label = plain_label("New points:")
        self.value_edit = NumberEdit()
        self.value_edit.setFixedWidth(80)
        self.value_edit.editingFinished.connect(self._on_value_typed)
        describe(self.value_edit, "Value", "The real value that new and relabelled points get.")
        self.class_buttons = [_class_button(session, index) for index in range(limits.CLASSES)]
        self._teaching_buttons = [_text_button(actions[name]) for name in ("lessons", "present")]

        self._lay_out()
        session.scene_settled.connect(self._update_contents)

    def _lay_out(self) -> None:
        layout = QHBoxLayout(self)
        layout.setContentsMargins(4, 0, 8, 0)
        layout.setSpacing(1)
        layout.addWidget(self.tabs)
        layout.addStretch()
        for widget in (self._new_points_label, self.value_edit, *self.class_buttons):
            layout.addWidget(widget)
        layout.addStretch()
        for button in self._teaching_buttons:
            layout.addWidget(button)

    def _on_tab_changed(self, tab_index: int) -> None:
        choose_lab(self._session, list(LABS)[tab_index])

    def _on_value_typed(self) -> None:
        with self._session.notifying_refusals():
            self._session.set_tool_state(value=parse_number(self.value_edit.text()))
        self._show_value()

    def _show_value(self) -> None:
        self.value_edit.setText(f"{self._session.tool_state.value:.12g}")

    def _update_contents(self) -> None:
        session = self._session
        presenting = session.theme.large
        target = session.scene.lab.predicts
        self.setVisible(not (presenting and session.document.lesson))
        self.tabs.setCurrentIndex(list(LABS).index(session.scene.lab_name))
        self._new_points_label.setVisible(target != "height" and not presenting)
        self.value_edit.setVisible(target == "value")
        if not self.value_edit.hasFocus():
            self._show_value()
        for button in self._teaching_buttons:
            button.setVisible(not presenting)
        self._update_class_buttons()

    def _update_class_buttons(self) -> None:
        """A classifier gets one button per class, and then a hollow one for a new class."""
        session = self._session
        classifies = session.scene.lab.predicts == "class"
        class_names = session.points.class_names
        for index, button in enumerate(self.class_buttons):
            button.setVisible(classifies and index <= len(class_names))
            if button.isHidden():
                continue
            is_new = index == len(class_names)
            name = "a new class" if is_new else class_names[index]
            describe(button, f"Class {index + 1}", f"New and selected points get {name}.")
            button.setChecked(index == session.tool_state.class_index)
            button.setIcon(class_icon(index, session.theme, hollow=is_new))


def _class_button(session: Session, class_index: int) -> Button:
    button = Button(on_click=partial(choose_class, session, class_index))
    button.setCheckable(True)
    button.setIconSize(_CLASS_ICON_SIZE)
    return button


def _text_button(action: QAction) -> Button:
    button = Button()
    button.setDefaultAction(action)
    button.setAccessibleName(action.iconText())
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button
