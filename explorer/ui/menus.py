"""Commands as Qt's actions and menus."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from explorer.ui.commands.command import Command, DynamicMenu, Menu, Separator
from explorer.ui.session import Session
from explorer.ui.widgets.basic import tooltip
from explorer.ui.widgets.icons import icon


class Menus:
    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        menus: Sequence[Menu],
        finish_input: Callable[[], None],
    ) -> None:
        self._window = window
        self._session = session
        self._finish_input = finish_input
        self._commands: dict[str, Command] = {}
        self.actions: dict[str, QAction] = {}  # by the command's name
        self.shortcut_rows: list[tuple[str, str]] = []  # keys, and what they do
        for menu in menus:
            self._fill(window.menuBar().addMenu(menu.title), menu)
        # On the window too, so that the keys still work while the menu bar is hidden.
        window.addActions(list(self.actions.values()))
        for signal in (session.scene_settled, session.overlay_changed, session.report_changed):
            signal.connect(self.update_states)
        session.theme_changed.connect(self._on_theme_changed)

    def action_for(self, shortcut: QKeySequence) -> QAction | None:
        matches = (action for action in self.actions.values() if shortcut in action.shortcuts())
        return next(matches, None)

    def update_states(self) -> None:
        """Enable and tick each action as its command says."""
        if self._session.history.in_gesture:
            return
        for name, command in self._commands.items():
            is_locked = command.edits_points and self._session.lock.points
            self.actions[name].setEnabled(bool(command.enabled()) and not is_locked)
            if command.checked:
                self.actions[name].setChecked(command.checked())

    def _fill(self, widget: QMenu, menu: Menu) -> None:
        if menu.summary:
            self.shortcut_rows.append(menu.summary)
        for entry in menu.entries:
            if isinstance(entry, Separator):
                widget.addSeparator()
            elif isinstance(entry, Menu):
                self._fill(widget.addMenu(entry.title), entry)
            elif isinstance(entry, DynamicMenu):
                submenu = widget.addMenu(entry.title)
                submenu.aboutToShow.connect(partial(self._refill, submenu, entry))
            else:
                action = self._add_action(entry)
                widget.addAction(action)
                if entry.keys and not menu.summary:
                    self.shortcut_rows.append((_first_shortcut(action), action.iconText()))

    def _refill(self, widget: QMenu, menu: DynamicMenu) -> None:
        widget.clear()
        for command in menu.commands():
            title = command.title.replace("&", "&&")  # a file's name has no mnemonic
            widget.addAction(title, partial(self._run, command))

    def _add_action(self, command: Command) -> QAction:
        action = QAction(command.title, self._window, checkable=command.checked is not None)
        action.setObjectName(command.name)
        action.setShortcuts(self._shortcuts(command))
        action.setIconVisibleInMenu(False)
        keys = f" ({_first_shortcut(action)})" if command.keys else ""
        action.setToolTip(tooltip(f"{action.iconText()}{keys}. {command.help}"))
        action.triggered.connect(lambda: self._run(command))
        self._commands[command.name] = command
        self.actions[command.name] = action
        return action

    def _shortcuts(self, command: Command) -> list[QKeySequence]:
        keys = command.keys
        if self._session.theme.large and command.presenting_keys is not None:
            keys = command.presenting_keys
        return QKeySequence.listFromString(keys) if keys else []

    def _run(self, command: Command) -> None:
        if command.finishes_input:
            self._finish_input()
        if command.enabled():
            with self._session.notifying_refusals():
                command.run()
        self.update_states()

    def _on_theme_changed(self) -> None:
        for name, command in self._commands.items():
            self.actions[name].setShortcuts(self._shortcuts(command))
            if command.icon:
                self.actions[name].setIcon(icon(command.icon, self._session.theme))


def _first_shortcut(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
