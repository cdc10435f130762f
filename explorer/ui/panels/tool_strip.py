"""The tools' buttons, down the left edge of the window."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.ui.plots.tools import TOOLS
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button

_BOTTOM_COMMANDS = ("frame", "pin", "table")
_ICON_SIZE = QSize(22, 22)


class ToolStrip(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        """`actions` holds the menus' actions, by the names of their commands."""
        super().__init__()
        self._session = session
        self.buttons = {name: _button_for(actions[name]) for name in (*TOOLS, *_BOTTOM_COMMANDS)}

        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 6, 4, 6)
        layout.setSpacing(3)
        for name in TOOLS:
            layout.addWidget(self.buttons[name])
        layout.addStretch()
        for name in _BOTTOM_COMMANDS:
            layout.addWidget(self.buttons[name])

        session.scene_settled.connect(self._update_tools)

    def _update_tools(self) -> None:
        """Offer the tools that suit the scene, and put down one that no longer does."""
        session = self._session
        for name, tool in TOOLS.items():
            self.buttons[name].setVisible(bool(tool.when(session.scene)))
        self.buttons["table"].setVisible(not session.theme.large)
        current_tool = TOOLS[session.tool_state.tool]
        if not current_tool.when(session.scene):
            session.set_tool_state(tool="add")


def _button_for(action: QAction) -> Button:
    button = Button(action.iconText())
    button.setDefaultAction(action)
    button.setIconSize(_ICON_SIZE)
    return button
