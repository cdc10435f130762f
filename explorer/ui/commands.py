"""Every command, once. The menus, tool strip and shortcut sheet all come from this table."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QApplication

from explorer.files import results
from explorer.labs import LABS
from explorer.samples import DATASETS
from explorer.ui import editing, gestures, tutor
from explorer.ui.documents import carried
from explorer.ui.lesson_editor import capture
from explorer.ui.menus import Command as C
from explorer.ui.point_menu import ask_value
from explorer.ui.resampler import Resampler
from explorer.ui.tools import TOOLS
from explorer.ui.top_bar import choose_class, choose_lab
from explorer.view import CANVAS

if TYPE_CHECKING:
    from explorer.ui.window import Window


def commands(window: "Window") -> dict[str, dict[str, C]]:
    """By menu, where ">" leads to a submenu. `gap` starts a new group."""
    session, files, exports = window.session, window.documents, window.exports
    presenter, playback = window.presenter, window.playback

    def any_points() -> bool:
        return len(session.points) > 0

    def any_chosen() -> bool:
        return len(editing.chosen(session)) > 0

    def shown_fit() -> bool:
        secret = session.hiding or session.step.challenge
        return bool(session.report.readouts) and not secret

    def plays() -> bool:
        return session.scene.lab.plays

    def in_lesson() -> bool:
        return session.document.lesson is not None

    def zoom(factor: float) -> None:
        gestures.zoom(session, CANVAS, window.stage.canvas.frame, factor)

    def maximise() -> None:
        view = "" if session.scene.view.maximised else window.stage.pointed_view
        session.show(session.scene.viewed(maximised=view))

    return {
        "&File": {
            "new": C("&New", files.new, "Ctrl+N"),
            "window": C("New &window", window.open_sibling, "Ctrl+Shift+N"),
            "open": C("&Open…", files.ask_to_open, "Ctrl+O"),
            "save": C("&Save", files.save, "Ctrl+S", gap=True),
            "save-as": C("Save &as…", files.save_as, "Ctrl+Shift+S"),
        },
        "&File>&Export": {
            "png": C("Picture for a slide (PNG)…", partial(exports.picture, ".png"), "Ctrl+E"),
            "svg": C("Drawing (SVG)…", partial(exports.picture, ".svg")),
            "pdf": C("Page (PDF)…", partial(exports.picture, ".pdf")),
            "gif": C("Animation (GIF)…", exports.animation, when=shown_fit),
            "points": C("Points (CSV)…", exports.points, gap=True),
            "predictions": C(
                "Predictions (CSV)…",
                partial(exports.table, "predictions.csv", results.predictions_csv),
                when=shown_fit,
            ),
            "iterates": C(
                "Iterates (CSV)…",
                partial(exports.table, "iterates.csv", results.iterates_csv),
                when=lambda: shown_fit() and plays(),
            ),
        },
        "&File>": {
            "close": C("&Close", window.close, "Ctrl+W", gap=True),
            "quit": C("&Quit", window.close_all, "Ctrl+Q"),
        },
        "&Edit": {
            "undo": C("&Undo", session.undo, "Ctrl+Z", when=lambda: session.history.can_undo),
            "redo": C(
                "&Redo", session.redo, "Ctrl+Shift+Z; Ctrl+Y", when=lambda: session.history.can_redo
            ),
            "copy": C(
                "&Copy the view as an image",
                lambda: exports.copy_view(window.stage.pointed_view),
                "Ctrl+C",
                gap=True,
            ),
            "python": C("Copy as P&ython", exports.copy_python, "Ctrl+Shift+C", when=shown_fit),
            "paste": C(
                "&Paste a table…",
                lambda: files.receive(carried(QApplication.clipboard().mimeData())),
                "Ctrl+V",
            ),
            "select-all": C(
                "Select &all",
                lambda: session.select(np.arange(len(session.points))),
                "Ctrl+A",
                gap=True,
            ),
            "next-point": C(
                "Pick the next point", partial(editing.pick_next, session, 1), "]", when=any_points
            ),
            "last-point": C(
                "Pick the previous point",
                partial(editing.pick_next, session, -1),
                "[",
                when=any_points,
            ),
            "delete": C(
                "&Delete",
                lambda: editing.delete(session, editing.chosen(session)),
                "Del; Backspace",
                when=any_chosen,
                gap=True,
            ),
            "test": C(
                "Use for &testing, or not",
                lambda: editing.toggle_test(session, editing.chosen(session)),
                "T",
                when=any_chosen,
            ),
            "value": C(
                "Set the &value…",
                lambda: ask_value(session, editing.chosen(session), window),
                "=",
                when=any_chosen,
            ),
            "jitter": C("&Jitter", partial(editing.jitter, session), "J", when=any_points),
            "snap": C(
                "&Snap to the grid",
                lambda: session.set_pen(snap=not session.pen.snap),
                "Ctrl+G",
                on=lambda: session.pen.snap,
                gap=True,
            ),
        },
        "&Edit>T&ool": {
            name: C(
                tool.title,
                partial(session.set_pen, tool=name),
                tool.key,
                icon=name,
                help=tool.help,
                when=lambda tool=tool: tool.when(session.scene),  # type: ignore[misc]
                on=lambda name=name: session.pen.tool == name,  # type: ignore[misc]
            )
            for name, tool in TOOLS.items()
        },
        "&Edit>C&lass": {
            f"class-{kind}": C(
                f"Class {kind + 1}", partial(choose_class, session, kind), str(kind + 1)
            )
            for kind in range(9)
        },
        "&Data": {
            "generate": C("&Generate points…", window.generate, "Ctrl+D"),
            "resample": C("&Resample the noise", Resampler(session), "N", when=any_points),
            "table": C(
                "&Table of points",
                window.table_dock.toggle,
                "Ctrl+T",
                icon="table",
                on=window.table_dock.isVisible,
            ),
            "names": C("&Name the classes and axes…", window.rename),
            "clear": C("&Clear all points", partial(editing.clear, session), when=any_points),
        },
        "&Data>Real &data": {
            name: C(dataset.title, partial(files.load_dataset, dataset))
            for name, dataset in DATASETS.items()
        },
        "&View>&Lab": {
            name: C(lab.title, partial(choose_lab, session, name), f"Ctrl+{index + 1}")
            for index, (name, lab) in enumerate(LABS.items())
        },
        "&View": {
            "frame": C(
                "&Fit to the points", partial(editing.frame_points, session), "F", icon="frame"
            ),
            "zoom-in": C("Zoom in", partial(zoom, 0.8), "+; Ctrl+="),
            "zoom-out": C("Zoom out", partial(zoom, 1.25), "-; Ctrl+-"),
            "maximise": C("&Maximise the view", maximise, "M"),
            "pin": C(
                "Pin the fit as a &ghost",
                lambda: session.edit(session.scene.pinned()),
                "G",
                icon="pin",
                when=shown_fit,
                gap=True,
            ),
            "unpin": C(
                "Remove the ghosts",
                lambda: session.edit(replace(session.scene, ghosts=())),
                "Shift+G",
                when=lambda: session.scene.ghosts,
            ),
            "play": C("Play or pause", playback.toggle, "Space", when=plays, gap=True),
            "step": C("Step", partial(playback.move_by, 1), ".", when=plays, presenting_keys=""),
            "step-back": C("Step back", partial(playback.move_by, -1), ",", when=plays),
            "dark": C(
                "&Dark theme",
                window.switch_theme,
                "Ctrl+Shift+D",
                on=lambda: session.style.dark,
                gap=True,
            ),
            "present": C("&Present", presenter.toggle, "F5; Shift+F5", icon="present"),
            "blank": C(
                "Blank the screen",
                presenter.blank.toggle,
                "B",
                when=lambda: presenter.active,
                presenting_keys="B; .",
            ),
            "spotlight": C("&Spotlight", presenter.spotlight.toggle, "O"),
            "escape": C("Cancel, or stop presenting", window.escape, "Esc"),
        },
        "&Lessons": {
            "lessons": C("&Lessons…", window.browse_lessons, "Ctrl+L", icon="lessons"),
            "next": C(
                "Next",
                partial(window.click_through, tutor.forward),
                "PgDown",
                gap=True,
                presenting_keys="PgDown; Right; Down",
            ),
            "back": C(
                "Back",
                partial(window.click_through, tutor.backward),
                "PgUp",
                presenting_keys="PgUp; Left; Up",
            ),
            "reset": C("&Reset the lesson", partial(tutor.reset, session), "R", when=in_lesson),
            "leave": C("Leave the lesson", files.leave_lesson, when=in_lesson),
            "editor": C(
                "&Make a lesson",
                window.editor_dock.toggle,
                "Ctrl+Shift+L",
                on=window.editor_dock.isVisible,
                gap=True,
            ),
            "capture": C("&Capture this scene as a step", partial(capture, session), "Ctrl+K"),
        },
        "&Help": {
            "shortcuts": C("&Shortcuts", window.show_shortcuts, "F1"),
            "about": C("&About Fit Explorer", window.show_about),
        },
    }
