"""The tools' buttons, down the left edge. When presenting, it is the slide's margin."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from explorer.ui.plots.tools import TOOLS
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button

_DESK_COMMANDS = ("frame", "pin", "table")
_PRESENTING_COMMANDS = ("pen", "highlighter", "overview", "frame", "pin", "sidebar")
_ICON_SHARE = 0.53  # of the strip's width


class ToolStrip(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        """`actions` holds the menus' actions, by the names of their commands."""
        super().__init__()
        self._session = session
        commands = dict.fromkeys((*_PRESENTING_COMMANDS, *_DESK_COMMANDS))
        self._commands = [name for name in commands if name in actions]
        self.buttons = {name: _button_for(actions[name]) for name in (*TOOLS, *self._commands)}

        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 6, 4, 6)
        layout.setSpacing(3)
        for name in TOOLS:
            layout.addWidget(self.buttons[name])
        layout.addStretch()
        for name in self._commands:
            layout.addWidget(self.buttons[name])
        # Its buttons come and go, which must not resize the window.
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)

        session.scene_settled.connect(self._update_tools)
        session.tools_shown_changed.connect(self._update_tools)
        session.theme_changed.connect(self._apply_theme)

    def _apply_theme(self) -> None:
        width = self._session.theme.tool_strip_width
        self.setFixedWidth(width)
        side = round(_ICON_SHARE * width)
        for button in self.buttons.values():
            button.setIconSize(QSize(side, side))

    def _update_tools(self) -> None:
        """Offer the tools that suit the scene, and put down one that no longer does."""
        session = self._session
        for name, tool in TOOLS.items():
            self.buttons[name].setVisible(session.tools_shown and bool(tool.when(session.scene)))
        commands = _PRESENTING_COMMANDS if session.theme.large else _DESK_COMMANDS
        for name in self._commands:
            self.buttons[name].setVisible(session.tools_shown and name in commands)
        current_tool = TOOLS[session.tool_state.tool]
        if not current_tool.when(session.scene):
            session.set_tool_state(tool="add")


def _button_for(action: QAction) -> Button:
    button = Button(action.iconText())
    button.setDefaultAction(action)
    return button
