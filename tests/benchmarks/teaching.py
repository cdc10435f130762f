"""A lesson on the stage: drags, glides and ink. And the stalls that lessons can cause."""

import statistics
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QApplication

from explorer.document.document import Document
from explorer.document.lesson import Lesson, Step
from explorer.lessons import course
from explorer.ui.teaching.browser import LessonBrowser
from explorer.ui.teaching.overview import Overview
from tests.benchmarks import cases, gestures
from tests.benchmarks.frames import measure_gesture
from tests.benchmarks.row import FRAME_MS, Row
from tests.benchmarks.stalls import stall_row
from tests.benchmarks.timed_window import open_timed_window

# Each case, with the readout that its caption quotes, and the settings that it glides to.
LESSONS = [
    (cases.CURVE.variant(ridge=0.01), "rmse", {"ridge": 10}),
    (cases.GAUSSIAN_SVM, "accuracy", {"c": 1}),
]


def _lesson(scene, readout, settings):
    caption = rf"With $\sum_i (y_i - \hat y_i)^2$ in mind, watch this number: {{{readout}}}."
    first = Step(scene, caption, controls=tuple(settings), readouts=(readout,))
    second = replace(first, scene=scene.with_settings(settings))
    return Document(scene, Lesson("A benchmark", (first, second)))


def _rest(app):
    """As long as a lecturer's shortest pause."""
    app.wait_until(lambda: app.session.report_is_current and app.session.scheduler.idle)
    app.wait_until(lambda: not app.window.preloader.isActive())


def _turn_page(app, command):
    app.command(command)
    _rest(app)


def _glide_row(app, name):
    """Qt's animations tick every 16 ms, so no glide can do better than that."""
    gaps = []
    for command in ("next", "back") * 2:
        first = len(app.frame_times)
        _turn_page(app, command)
        gaps.extend(1000 * np.diff(app.frame_times[first:]))
    note = f"95%: {np.percentile(gaps, 95):.0f} ms"
    return Row(f"glide: {name}", statistics.median(gaps), FRAME_MS, "one frame", goal=1, note=note)


def _ink_row(app, nib):
    def move_and_paint():
        next(stroke)
        QApplication.processEvents()

    app.command(nib)
    stroke = gestures.scribble(app)
    times = [app.time_to_frame(move_and_paint) for _ in range(200)]
    stroke.close()
    app.command(nib)
    return Row(f"ink: {nib}", statistics.median(times), FRAME_MS, "one frame", goal=1)


def stage_rows(seed, quick):
    with open_timed_window() as app:
        app.session.set_theme(large=True)
        for count in (1000, 10_000):
            for case, readout, settings in LESSONS:
                name = case.name(count)
                app.session.load(_lesson(case.scene(count, seed), readout, settings))
                app.settle()
                yield _glide_row(app, name)
                yield from measure_gesture(app, f"drag: {name}", gestures.drag, seconds=0.5)
        yield _ink_row(app, "pen")
        yield _ink_row(app, "highlighter")
        yield from measure_gesture(app, f"drag under ink: {name}", gestures.drag, seconds=0.5)


def _open_lesson(app, name):
    app.session.mark_saved()
    app.window.documents.open(name)
    _rest(app)


def _walk_lesson(app, name):
    _open_lesson(app, name)
    for _ in app.session.document.lesson.steps[1:]:
        _turn_page(app, "next")


def _fill_tiles(app, make_dialog):
    dialog = make_dialog(app.session.theme, app.window)
    dialog.show()
    app.wait_until(lambda: dialog.thumbnails.idle)
    dialog.reject()


def _worst(app, title, work, names):
    rows = {name: stall_row(app, title, partial(work, app, name)) for name in names}
    name = max(rows, key=lambda each: rows[each].ours)
    median = statistics.median(row.ours for row in rows.values())
    return replace(rows[name], note=f"in {name}; the median of {len(rows)} is {median:.0f} ms")


def stall_rows(seed, quick):
    names = list(course())
    some_names = names[:: 24 if quick else 6]
    with open_timed_window() as app:
        app.load(cases.LINE.scene(100, seed))
        app.settle()
        yield stall_row(app, "the list of lessons", partial(_fill_tiles, app, LessonBrowser))
        yield _worst(app, "opening a lesson", _open_lesson, names[::4] if quick else names)
        overview = partial(Overview, app.session.document)
        yield stall_row(app, "the overview", partial(_fill_tiles, app, overview))
        yield _worst(app, "turning its pages", _walk_lesson, some_names)
        yield stall_row(app, "opening the editor", partial(app.command, "editor"))
        yield _worst(app, "turning pages in the editor", _walk_lesson, some_names)
