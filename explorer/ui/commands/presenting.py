"""The View menu's commands for presenting."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QGuiApplication

from explorer.ui.commands.command import Command, DynamicMenu, MenuEntry, WindowParts


def presenting_entries(parts: WindowParts) -> list[MenuEntry]:
    presenter = parts.presenter
    return [
        Command("present", "&Present", presenter.toggle, keys="F5; Shift+F5", icon="present"),
        DynamicMenu("Present &on", partial(_screen_commands, parts)),
        Command(
            "blank",
            "Blank the screen",
            presenter.blank_screen.toggle,
            keys="B",
            presenting_keys="B; .",
            enabled=lambda: presenter.active,
        ),
        Command("spotlight", "&Spotlight", presenter.spotlight.toggle, keys="O"),
        Command(
            "escape",
            "Cancel, or stop presenting",
            partial(_escape, parts),
            keys="Esc",
            finishes_input=False,
        ),
    ]


def _screen_commands(parts: WindowParts) -> Iterator[Command]:
    for screen in QGuiApplication.screens():
        title = f"{screen.name()} ({screen.size().width()} × {screen.size().height()})"
        yield Command("screen", title, partial(parts.presenter.enter, screen))


def _escape(parts: WindowParts) -> None:
    """Back out of the innermost thing that is going on."""
    session = parts.session
    presenter = parts.presenter
    if session.end_gesture(keep=False):
        return
    if presenter.blank_screen.isVisible():
        presenter.blank_screen.hide()
    elif len(session.selection) and not presenter.active:
        session.select([])
    else:
        presenter.leave()
        parts.plot_area.setFocus()
