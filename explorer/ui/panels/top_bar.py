"""The labs' tabs, the label that new points get, and the way to the lessons."""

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
from explorer.ui.widgets.basic import Button, NumberEdit, checked, describe, label, tooltip
from explorer.ui.widgets.icons import class_icon
from explorer.ui.widgets.typed_numbers import typed_number


def choose_lab(session: Session, name: str) -> None:
    if name != session.scene.lab_name:
        session.set_view(replace(session.scene, lab_name=name).with_view(maximised=""))


def choose_class(session: Session, kind: int) -> None:
    """It becomes the pen's class, and that of any selected points."""
    session.set_tool_state(class_index=min(kind, len(session.points.class_names)))
    if len(session.selection):
        editing.change(session, session.selection, classes=session.tool_state.class_index)


class TopBar(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session = session
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Labs")
        for lab in LABS.values():
            self.tabs.setTabToolTip(self.tabs.addTab(lab.title), tooltip(lab.help))
        self.tabs.currentChanged.connect(lambda index: choose_lab(session, list(LABS)[index]))
        self.prompt, self.value = label("New points:"), NumberEdit()
        self.value.setFixedWidth(80)
        self.value.editingFinished.connect(self._choose_value)
        describe(self.value, "Value", "The real value that new and relabelled points get.")
        self.classes = [
            Button("", partial(choose_class, session, k)) for k in range(limits.CLASSES)
        ]
        row = QHBoxLayout(self)
        row.setContentsMargins(4, 0, 8, 0)
        row.setSpacing(1)
        row.addWidget(self.tabs)
        row.addStretch()
        for widget in (self.prompt, self.value, *self.classes):
            row.addWidget(widget)
        row.addStretch()
        self.calls = [Button(""), Button("")]
        for name, button in zip(("lessons", "present"), self.calls, strict=True):
            button.setDefaultAction(actions[name])
            button.setAccessibleName(actions[name].iconText())
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            row.addWidget(button)
        session.scene_settled.connect(self._follow)

    def _choose_value(self) -> None:
        with self._session.notifying_refusals():
            self._session.set_tool_state(value=typed_number(self.value.text()))
        self.value.setText(f"{self._session.tool_state.value:.12g}")

    def _follow(self) -> None:
        session, theme, tool_state = self._session, self._session.theme, self._session.tool_state
        kind, names = session.scene.lab.predicts, session.points.class_names
        self.setVisible(not (theme.large and session.document.lesson))
        self.tabs.setCurrentIndex(list(LABS).index(session.scene.lab_name))
        self.prompt.setVisible(kind != "height" and not theme.large)
        self.value.setVisible(kind == "value")
        if not self.value.hasFocus():
            self.value.setText(f"{tool_state.value:.12g}")
        for button in self.calls:
            button.setVisible(not theme.large)
        for index, button in enumerate(self.classes):
            button.setVisible(kind == "class" and index <= len(names))
            if not button.isHidden():
                name = names[index] if index < len(names) else "a new class"
                describe(button, f"Class {index + 1}", f"New and selected points get {name}.")
                checked(button, index == tool_state.class_index)
                button.setIcon(class_icon(index, theme, hollow=index == len(names)))
                button.setIconSize(QSize(20, 20))
