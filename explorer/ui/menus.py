"""Commands as actions, menus and a shortcut sheet."""

import html
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QTextBrowser, QVBoxLayout

from explorer.labs import LABS
from explorer.ui.chrome import tip
from explorer.ui.icons import icon
from explorer.ui.session import Session

_NATIVE = QKeySequence.SequenceFormat.NativeText
_GESTURES = {
    "Click": "Add a point, or drag one",
    "Right-click": "The other class, or a point's menu",
    "Wheel": "Zoom; the middle button pans",
    "Arrows": "Move the cursor or the selection",
    "Enter": "Add a point at the cursor",
    "1 to 9": "Choose a class",
    f"Ctrl+1 to {len(LABS)}": "Choose a lab",
}


@dataclass(frozen=True)
class Command:
    title: str
    run: Callable[[], object]
    keys: str = ""
    icon: str = ""
    help: str = ""
    when: Callable[[], object] = lambda: True
    on: Callable[[], bool] | None = None
    gap: bool = False
    presenting_keys: str | None = None  # in place of `keys`, to suit what clickers send


class Menus:
    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        table: Mapping[str, Mapping[str, Command]],
        before: Callable[[Command], object],
    ) -> None:
        """`before` is called ahead of every command."""
        self._window, self._session, self._table, self._before = window, session, table, before
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._commands = {name: c for group in table.values() for name, c in group.items()}
        for path, group in table.items():
            menu = self._menu(path.rstrip(">"))
            for name, command in group.items():
                if command.gap:
                    menu.addSeparator()
                self.actions[name] = self._action(command)
                menu.addAction(self.actions[name])
        # On the window too, so that the keys still work while the menu bar is hidden.
        window.addActions(list(self.actions.values()))
        for signal in (session.settled, session.pointed, session.reported):
            signal.connect(self.follow)
        session.restyled.connect(self._dress)

    def _menu(self, path: str) -> QMenu:
        if path not in self.menus:
            above, _, title = path.rpartition(">")
            self.menus[path] = (self._menu(above) if above else self._window.menuBar()).addMenu(
                title
            )
        return self.menus[path]

    def _action(self, command: Command) -> QAction:
        action = QAction(command.title, self._window, checkable=command.on is not None)
        action.setShortcuts(self._shortcuts(command))
        action.setIconVisibleInMenu(False)
        key = f" ({action.shortcut().toString(_NATIVE)})" if command.keys else ""
        action.setToolTip(tip(f"{action.iconText()}{key}. {command.help}"))
        action.triggered.connect(lambda: self._run(command))
        return action

    def _shortcuts(self, command: Command) -> list[QKeySequence]:
        keys = command.keys
        if self._session.style.large and command.presenting_keys is not None:
            keys = command.presenting_keys
        return QKeySequence.listFromString(keys) if keys else []

    def action_for(self, shortcut: QKeySequence) -> QAction | None:
        return next((a for a in self.actions.values() if shortcut in a.shortcuts()), None)

    def _run(self, command: Command) -> None:
        self._before(command)
        if command.when():
            with self._session.notifying_refusals():
                command.run()
        self.follow()

    def add_listing(
        self,
        path: str,
        ahead_of: str,
        entries: Callable[[], Iterable[tuple[str, Callable[[], object]]]],
    ) -> None:
        """A submenu that is filled afresh each time it opens."""
        above, _, title = path.rpartition(">")
        self.menus[path] = menu = QMenu(title, self.menus[above])
        self.menus[above].insertMenu(self.actions[ahead_of], menu)

        def fill() -> None:
            menu.clear()
            for text, run in entries():
                menu.addAction(text.replace("&", "&&"), partial(self._run, Command(text, run)))

        menu.aboutToShow.connect(fill)

    def follow(self) -> None:
        if not self._session.history.in_gesture:
            for name, command in self._commands.items():
                self.actions[name].setEnabled(bool(command.when()))
                if command.on:
                    self.actions[name].setChecked(command.on())

    def _dress(self) -> None:
        for name, command in self._commands.items():
            self.actions[name].setShortcuts(self._shortcuts(command))
            if command.icon:
                self.actions[name].setIcon(icon(command.icon, self._session.style))

    def shortcut_sheet(self) -> QDialog:
        rows = list(_GESTURES.items())
        for path, group in self._table.items():
            if not path.endswith(("C&lass", "&Lab")):
                keyed = (self.actions[name] for name, command in group.items() if command.keys)
                rows += [
                    (action.shortcut().toString(_NATIVE), action.iconText()) for action in keyed
                ]
        cells = [
            f"<td align=right><b>{html.escape(k)}</b></td><td>{html.escape(t)}</td>"
            for k, t in rows
        ]
        height = -(-len(cells) // 3)
        lines = "".join(f"<tr>{''.join(cells[row::height])}</tr>" for row in range(height))
        dialog, text = QDialog(self._window), QTextBrowser()
        dialog.setWindowTitle("Shortcuts")
        text.setAccessibleName("Shortcuts")
        text.setHtml(f"<table cellpadding=4>{lines}</table>")
        QVBoxLayout(dialog).addWidget(text)
        dialog.resize(1120, 590)
        return dialog
