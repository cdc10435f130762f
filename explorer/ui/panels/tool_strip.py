"""The tools' buttons, down the left edge. When presenting, it is the slide's margin."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from explorer.ui.panels.top_bar import choose_class
from explorer.ui.plots.tools import TOOLS, Tool
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button
from explorer.ui.widgets.icons import class_icon

_DESK_COMMANDS = ("frame", "pin", "table")
_PRESENTING_COMMANDS = ("pen", "highlighter", "overview", "frame", "pin", "sidebar")
_INK_TOOLS = ("erase-ink", "pen", "highlighter")
_INK_COMMANDS = ("clear-ink", "undo-ink", *_INK_TOOLS)  # shown in place of the canvas's tools
_ICON_SHARE = 0.53  # of the strip's width


class ToolStrip(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        """`actions` holds the menus' actions, by the names of their commands."""
        super().__init__()
        self._session = session
        commands = dict.fromkeys((*_INK_COMMANDS, *_PRESENTING_COMMANDS, *_DESK_COMMANDS))
        self._commands = [name for name in commands if name in actions]
        self.buttons = {name: _button_for(actions[name]) for name in (*TOOLS, *self._commands)}
        self.class_button = Button(
            "Class", self._next_class, "The class that new points get. Click for the next."
        )

        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 6, 4, 6)
        layout.setSpacing(3)
        for name in TOOLS:
            layout.addWidget(self.buttons[name])
        layout.addWidget(self.class_button)
        layout.addStretch()
        for name in self._commands:
            layout.addWidget(self.buttons[name])
        # Its buttons come and go, which must not resize the window.
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)

        session.scene_settled.connect(self._update_tools)
        session.tools_shown_changed.connect(self._update_tools)
        session.theme_changed.connect(self._apply_theme)
        for name in _INK_TOOLS:
            actions[name].toggled.connect(self._update_tools)

    def _apply_theme(self) -> None:
        width = self._session.theme.tool_strip_width
        self.setFixedWidth(width)
        side = round(_ICON_SHARE * width)
        for button in (*self.buttons.values(), self.class_button):
            button.setIconSize(QSize(side, side))

    def _update_tools(self) -> None:
        """Offer the tools that suit the scene, and put down one that no longer does."""
        session = self._session
        is_inking = any(self.buttons[name].defaultAction().isChecked() for name in _INK_TOOLS)
        for name, tool in TOOLS.items():
            self.buttons[name].setVisible(
                session.tools_shown and self._suits(tool) and not is_inking
            )
        self._update_class_button()
        commands: tuple[str, ...] = _PRESENTING_COMMANDS if session.theme.large else _DESK_COMMANDS
        if is_inking:
            commands += _INK_COMMANDS
        for name in self._commands:
            self.buttons[name].setVisible(session.tools_shown and name in commands)
        current_tool = TOOLS[session.tool_state.tool]
        if not current_tool.when(session.scene):
            session.set_tool_state(tool="add")

    def _suits(self, tool: Tool) -> bool:
        """Every brush edits the points."""
        session = self._session
        return bool(tool.when(session.scene)) and not (tool.has_brush and session.lock.points)

    def _update_class_button(self) -> None:
        """It stands in for the top bar's, since a presented lesson has no top bar."""
        session = self._session
        has_no_top_bar = session.theme.large and session.document.lesson is not None
        adds_classes = session.scene.lab.predicts == "class" and not session.lock.points
        self.class_button.setVisible(session.tools_shown and has_no_top_bar and adds_classes)
        self.class_button.setIcon(class_icon(session.tool_state.class_index, session.theme))

    def _next_class(self) -> None:
        session = self._session
        class_count = max(len(session.points.class_names), 2)
        choose_class(session, (session.tool_state.class_index + 1) % class_count)


def _button_for(action: QAction) -> Button:
    button = Button(action.iconText())
    button.setDefaultAction(action)
    return button
