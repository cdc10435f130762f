"""The View menu's commands for presenting."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QGuiApplication

from explorer.ui.commands.command import Command, DynamicMenu, Menu, MenuEntry, WindowParts
from explorer.ui.teaching.ink.tools import InkTool


def presenting_entries(parts: WindowParts) -> list[MenuEntry]:
    presenter = parts.presenter
    return [
        Command("present", "&Present", presenter.toggle, keys="F5; Shift+F5", icon="present"),
        DynamicMenu("Present &on", partial(_screen_commands, parts)),
        Command(
            "swap-screens",
            "Swap the screens",
            presenter.swap_screens,
            help="Exchange the presentation and the speaker’s window.",
            enabled=lambda: presenter.laptop,
        ),
        Command(
            "speaker",
            "Spea&ker’s window",
            presenter.toggle_speaker_window,
            keys="Ctrl+Shift+P",
            help="Your notes, the hidden answer, what comes next, and a clock.",
        ),
        Command(
            "blank",
            "Blank the screen",
            presenter.blank_screen.toggle,
            keys="B",
            presenting_keys="B; .",
            enabled=lambda: presenter.active,
        ),
        Command("spotlight", "&Spotlight", presenter.spotlight.toggle, keys="O"),
        Menu("I&nk", _ink_commands(parts)),
        Command(
            "escape",
            "Cancel, or stop presenting",
            partial(_escape, parts),
            keys="Esc",
            finishes_input=False,
        ),
    ]


def _ink_commands(parts: WindowParts) -> list[Command]:
    ink = parts.presenter.ink

    def tool_command(name: str, tool: InkTool, title: str, keys: str, help_: str) -> Command:
        return Command(
            name,
            title,
            partial(ink.toggle_tool, tool),
            keys=keys,
            icon="erase" if tool == "eraser" else tool,
            help=help_,
            checked=lambda: ink.tool == tool,
        )

    help_ = "The right button rubs out, and Escape puts it down."
    return [
        tool_command("pen", "pen", "&Pen", "P", help_),
        tool_command("highlighter", "highlighter", "&Highlighter", "I", help_),
        tool_command("erase-ink", "eraser", "&Rub out ink", "X", "It takes whole strokes."),
        Command(
            "undo-ink",
            "&Undo ink",
            ink.undo,
            keys="U",
            icon="undo",
            enabled=lambda: ink.page.can_undo,
        ),
        Command(
            "clear-ink",
            "&Clear this step’s ink",
            ink.clear,
            keys="Shift+X",
            icon="clear",
            enabled=lambda: ink.page.strokes,
        ),
    ]


def _screen_commands(parts: WindowParts) -> Iterator[Command]:
    for screen in QGuiApplication.screens():
        title = f"{screen.name()} ({screen.size().width()} × {screen.size().height()})"
        yield Command("screen", title, partial(parts.presenter.enter, screen.geometry()))


def _escape(parts: WindowParts) -> None:
    """Back out of the innermost thing that is going on."""
    session = parts.session
    presenter = parts.presenter
    if session.end_gesture(keep=False):
        return
    if presenter.blank_screen.isVisible():
        presenter.blank_screen.hide()
    elif presenter.ink.tool:
        presenter.ink.choose(None)
    elif len(session.selection) and not presenter.active:
        session.select([])
    else:
        presenter.leave()
        parts.plot_area.setFocus()
