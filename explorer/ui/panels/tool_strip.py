"""The tools, down the left edge."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.ui.plots.tools import TOOLS
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button


class ToolStrip(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self.buttons = session, {}
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 6, 4, 6)
        column.setSpacing(3)
        for name in (*TOOLS, "frame", "pin", "table"):
            self.buttons[name] = button = Button(actions[name].iconText())
            button.setDefaultAction(actions[name])
            button.setIconSize(QSize(22, 22))
            if name == "frame":
                column.addStretch()
            column.addWidget(button)
        session.scene_settled.connect(self._follow)

    def _follow(self) -> None:
        session = self._session
        for name, tool in TOOLS.items():
            self.buttons[name].setVisible(bool(tool.when(session.scene)))
        self.buttons["table"].setVisible(not session.theme.large)
        if not TOOLS[session.tool_state.tool].when(session.scene):
            session.set_tool_state(tool="add")
