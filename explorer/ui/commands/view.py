"""The View menu: labs, framing, ghosts, playback and presenting."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QGuiApplication

from explorer.core.view import CANVAS
from explorer.labs import LABS
from explorer.ui import editing
from explorer.ui.commands.command import (
    Command,
    DynamicMenu,
    Menu,
    MenuEntry,
    Separator,
    WindowParts,
)
from explorer.ui.commands.preferences import preference_entries
from explorer.ui.panels.top_bar import choose_lab
from explorer.ui.plots import gestures

_ZOOM_FACTOR = 1.25


def view_menu(parts: WindowParts) -> Menu:
    session = parts.session
    presenter = parts.presenter
    labs = [
        Command(name, lab.title, partial(choose_lab, session, name), keys=f"Ctrl+{number}")
        for number, (name, lab) in enumerate(LABS.items(), start=1)
    ]
    entries: tuple[MenuEntry, ...] = (
        Menu("&Lab", labs, summary=(f"Ctrl+1 to {len(labs)}", "Choose a lab")),
        *_framing_commands(parts),
        Separator(),
        *_ghost_commands(parts),
        Separator(),
        *_playback_commands(parts),
        Separator(),
        Command(
            "dark",
            "&Dark theme",
            parts.switch_theme,
            keys="Ctrl+Shift+D",
            checked=lambda: session.theme.dark,
        ),
        *preference_entries(session),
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
    )
    return Menu("&View", entries)


def _framing_commands(parts: WindowParts) -> list[Command]:
    session = parts.session

    def zoom(factor: float) -> None:
        gestures.zoom(session, CANVAS, parts.plot_area.canvas.transform, factor)

    def toggle_maximised() -> None:
        view = "" if session.scene.view.maximised else parts.plot_area.view_under_mouse
        session.set_view(session.scene.with_view(maximised=view))

    fit_to_points = partial(editing.frame_points, session)
    return [
        Command("frame", "&Fit to the points", fit_to_points, keys="F", icon="frame"),
        Command("zoom-in", "Zoom in", partial(zoom, 1 / _ZOOM_FACTOR), keys="+; Ctrl+="),
        Command("zoom-out", "Zoom out", partial(zoom, _ZOOM_FACTOR), keys="-; Ctrl+-"),
        Command("maximise", "&Maximise the view", toggle_maximised, keys="M"),
    ]


def _ghost_commands(parts: WindowParts) -> list[Command]:
    session = parts.session
    return [
        Command(
            "pin",
            "Pin the fit as a &ghost",
            lambda: session.edit(session.scene.with_ghost()),
            keys="G",
            icon="pin",
            enabled=parts.may_use_fit,
        ),
        Command(
            "unpin",
            "Remove the ghosts",
            lambda: session.edit(replace(session.scene, ghosts=())),
            keys="Shift+G",
            enabled=lambda: session.scene.ghosts,
        ),
    ]


def _playback_commands(parts: WindowParts) -> list[Command]:
    playback = parts.playback
    enabled = parts.has_playhead
    step = partial(playback.move_by, 1)
    return [
        Command("play", "Play or pause", playback.toggle, keys="Space", enabled=enabled),
        # A clicker's blank button sends a full stop, which must not give the next step away.
        Command("step", "Step", step, keys=".", presenting_keys="", enabled=enabled),
        Command("step-back", "Step back", partial(playback.move_by, -1), keys=",", enabled=enabled),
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
