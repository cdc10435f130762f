"""The View menu: labs, framing, ghosts, comparisons, playback and presenting."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt

from explorer.labs import LABS
from explorer.ui import editing
from explorer.ui.commands.command import (
    Command,
    Menu,
    MenuEntry,
    Separator,
    WindowParts,
)
from explorer.ui.commands.preferences import preference_entries
from explorer.ui.commands.presenting import presenting_entries
from explorer.ui.panels.comparison import compared_setting, stop_comparing
from explorer.ui.panels.top_bar import choose_lab
from explorer.ui.plots.multiples import toggle_side_by_side
from explorer.ui.plots.view_menu import plot_menu, toggle_maximised

_ZOOM_FACTOR = 1.25


def view_menu(parts: WindowParts) -> Menu:
    session = parts.session
    parts.plot_area.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    parts.plot_area.customContextMenuRequested.connect(partial(_open_plot_menu, parts))
    labs = [
        Command(name, lab.title, partial(choose_lab, session, name), keys=f"Ctrl+{number}")
        for number, (name, lab) in enumerate(LABS.items(), start=1)
    ]
    entries: tuple[MenuEntry, ...] = (
        Menu("&Lab", labs, summary=(f"Ctrl+1 to {len(labs)}", "Choose a lab")),
        *_framing_commands(parts),
        Separator(),
        *_ghost_commands(parts),
        *_comparison_commands(parts),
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
        *preference_entries(parts),
        Command(
            "why",
            "Why?",
            parts.side_column.toggle_why,
            keys="W",
            help="Unfold the reasons behind a lesson's step, or fold them away.",
            enabled=lambda: session.step.why,
            checked=lambda: parts.side_column.is_why_unfolded,
        ),
        *presenting_entries(parts),
    )
    return Menu("&View", entries)


def _open_plot_menu(parts: WindowParts, position: QPoint) -> None:
    on_screen = parts.plot_area.mapToGlobal(position)
    for plot in parts.plot_area.plots.values():
        if plot.isVisible() and plot.rect().contains(plot.mapFromGlobal(on_screen)):
            plot_menu(plot, parts.exports.copy_view).popup(on_screen)


def _framing_commands(parts: WindowParts) -> list[Command]:
    """These act on the view under the pointer."""
    session = parts.session
    area = parts.plot_area

    def zoom(factor: float) -> None:
        area.plots[area.view_under_mouse].navigator().zoom(factor)

    def maximise() -> None:
        toggle_maximised(session, area.view_under_mouse)

    def fit_to_points() -> None:
        """With the pointer elsewhere, such as on the button, every view is reset."""
        plot = area.plots[area.view_under_mouse]
        if plot.underMouse():
            plot.navigator().reset()
        else:
            editing.frame_points(session)

    return [
        Command("frame", "&Fit to the points", fit_to_points, keys="F", icon="frame"),
        Command("zoom-in", "Zoom in", partial(zoom, 1 / _ZOOM_FACTOR), keys="+; Ctrl+="),
        Command("zoom-out", "Zoom out", partial(zoom, _ZOOM_FACTOR), keys="-; Ctrl+-"),
        Command("maximise", "&Maximise the view", maximise, keys="M"),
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


def _comparison_commands(parts: WindowParts) -> list[Command]:
    session = parts.session
    return [
        Command(
            "side-by-side",
            "Compare side by side, or overlaid",
            lambda: toggle_side_by_side(session, parts.plot_area.view_under_mouse),
            keys="C",
            enabled=lambda: session.scene.comparison,
        ),
        Command(
            "stop-comparing",
            "Stop comparing",
            partial(stop_comparing, session),
            keys="Shift+C",
            enabled=lambda: compared_setting(session.scene),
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
