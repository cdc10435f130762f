"""The Edit menu, with the tools and the classes."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QApplication

from explorer.ui import editing
from explorer.ui.commands.command import Command, Menu, MenuEntry, Separator, WindowParts
from explorer.ui.io.documents import dropped_content
from explorer.ui.panels.top_bar import choose_class
from explorer.ui.plots.point_menu import ask_value
from explorer.ui.plots.tools import TOOLS
from explorer.ui.session import Session

_CLASS_KEYS = 9


def edit_menu(parts: WindowParts) -> Menu:
    session = parts.session
    entries: tuple[MenuEntry, ...] = (
        *_undo_commands(parts),
        Separator(),
        *_clipboard_commands(parts),
        Separator(),
        *_selection_commands(parts),
        Separator(),
        *_point_commands(parts),
        *_table_commands(session),
        Separator(),
        Command(
            "snap",
            "&Snap to the grid",
            lambda: session.set_tool_state(snap=not session.tool_state.snap),
            keys="Ctrl+G",
            checked=lambda: session.tool_state.snap,
        ),
        Menu("T&ool", [_tool_command(parts, name) for name in TOOLS]),
        Menu(
            "C&lass",
            [_class_command(session, index) for index in range(_CLASS_KEYS)],
            summary=(f"1 to {_CLASS_KEYS}", "Choose a class"),
        ),
    )
    return Menu("&Edit", entries)


def _undo_commands(parts: WindowParts) -> list[Command]:
    """With a pen in hand they act on the ink, and leave the scene alone."""
    session = parts.session
    ink = parts.presenter.ink
    return [
        Command(
            "undo",
            "&Undo",
            lambda: (ink if ink.tool else session).undo(),
            keys="Ctrl+Z",
            enabled=lambda: (ink.page if ink.tool else session.history).can_undo,
        ),
        Command(
            "redo",
            "&Redo",
            lambda: (ink if ink.tool else session).redo(),
            keys="Ctrl+Shift+Z; Ctrl+Y",
            enabled=lambda: (ink.page if ink.tool else session.history).can_redo,
        ),
    ]


def _clipboard_commands(parts: WindowParts) -> list[Command]:
    def copy_view() -> None:
        parts.exports.copy_view(parts.plot_area.view_under_mouse)

    def paste() -> None:
        parts.documents.receive(dropped_content(QApplication.clipboard().mimeData()))

    return [
        Command("copy", "&Copy the view as an image", copy_view, keys="Ctrl+C"),
        Command(
            "python",
            "Copy as P&ython",
            parts.exports.copy_python,
            keys="Ctrl+Shift+C",
            enabled=parts.may_use_fit,
        ),
        Command("paste", "&Paste a table…", paste, keys="Ctrl+V", edits_points=True),
    ]


def _selection_commands(parts: WindowParts) -> list[Command]:
    session = parts.session

    def select_all() -> None:
        session.select(np.arange(len(session.points)))

    pick_next = partial(editing.pick_next, session, 1)
    pick_previous = partial(editing.pick_next, session, -1)
    return [
        Command("select-all", "Select &all", select_all, keys="Ctrl+A"),
        Command("next-point", "Pick the next point", pick_next, keys="]", enabled=parts.has_points),
        Command(
            "last-point",
            "Pick the previous point",
            pick_previous,
            keys="[",
            enabled=parts.has_points,
        ),
    ]


def _point_commands(parts: WindowParts) -> list[Command]:
    session = parts.session

    def has_targets() -> bool:
        return len(editing.chosen(session)) > 0

    def delete() -> None:
        editing.delete(session, editing.chosen(session))

    def toggle_test() -> None:
        editing.toggle_test(session, editing.chosen(session))

    def set_value() -> None:
        ask_value(session, editing.chosen(session), parts.widget)

    jitter = partial(editing.jitter, session)
    return [
        Command(
            "delete",
            "&Delete",
            delete,
            keys="Del; Backspace",
            enabled=has_targets,
            edits_points=True,
        ),
        Command(
            "test",
            "Use for &testing, or not",
            toggle_test,
            keys="T",
            enabled=has_targets,
            edits_points=True,
        ),
        Command(
            "value", "Set the &value…", set_value, keys="=", enabled=has_targets, edits_points=True
        ),
        Command("jitter", "&Jitter", jitter, keys="J", enabled=parts.has_points, edits_points=True),
    ]


def _table_commands(session: Session) -> list[Command]:
    def has_table() -> bool:
        return session.points.link is not None

    def put_back() -> None:
        if len(rows := editing.chosen(session)):
            editing.put_back(session, rows)
        else:
            editing.put_back_all(session)

    return [
        Command(
            "put-back", "Put &back as in the file", put_back, enabled=has_table, edits_points=True
        ),
        Command(
            "lock",
            "Loc&k the points",
            partial(editing.toggle_lock, session),
            enabled=has_table,
            checked=lambda: session.points.locked,
            edits_points=True,
        ),
    ]


def _tool_command(parts: WindowParts, name: str) -> Command:
    session = parts.session
    tool = TOOLS[name]
    return Command(
        name,
        tool.title,
        partial(session.set_tool_state, tool=name),
        keys=tool.shortcut,
        icon=name,
        help=tool.help,
        edits_points=tool.has_brush,
        enabled=lambda: tool.when(session.scene),
        checked=lambda: session.tool_state.tool == name and not parts.presenter.ink.tool,
    )


def _class_command(session: Session, index: int) -> Command:
    choose = partial(choose_class, session, index)
    return Command(f"class-{index}", f"Class {index + 1}", choose, keys=str(index + 1))
