"""The longest that the window's own thread is blocked while heavy work goes on."""

import tempfile
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from explorer.core import limits
from explorer.ui.dialogs.import_table import ImportDialog
from tests.benchmarks import cases, gestures
from tests.benchmarks.frames import streamed_frame_rate
from tests.benchmarks.row import FRAME_MS, Row
from tests.benchmarks.tables import ROWS, table_text
from tests.benchmarks.timed_window import open_timed_window

LIMITS = [
    (cases.CURVE, limits.POINTS),
    (cases.DESCENT.variant("100,000 steps", steps=limits.DESCENT_STEPS), 1000),
    (cases.DESCENT, limits.POINTS),
    (cases.PROJECTION, limits.POINTS),
    (cases.KERNEL_RIDGE, limits.DENSE_KERNEL_POINTS),
    (cases.CURVED_LOGISTIC, limits.POINTS),
    (cases.NETWORK, limits.POINTS),
    (cases.LINEAR_SVM, limits.POINTS),
    (cases.GAUSSIAN_SVM, limits.KERNEL_SVM_POINTS),
    (cases.NARROW_SVM, 5000),
    (cases.TEN_CLASSES, 10_000),
    (cases.LANDMARKS, limits.DENSE_KERNEL_POINTS),
]
_AFTERMATH_SECONDS = 0.03  # for the layout and painting that follow


def stall_row(app, name, work, goal=3):
    start = time.perf_counter()
    with app.event_loop_gaps() as gaps:
        work()
        app.sleep(_AFTERMATH_SECONDS)
    note = f"{time.perf_counter() - start:.2f} s in all"
    return Row(name, max(gaps), FRAME_MS, "one frame", goal=goal, note=note)


def _fit_and_drag(app, scene):
    app.load(scene)
    app.wait_for_frame()
    gesture = gestures.drag(app, any_point=True)
    streamed_frame_rate(app, gesture, seconds=0.3)
    gesture.close()
    app.wait_for_frame()


def _autosave(app):
    path = app.window.autosave.path
    path.unlink(missing_ok=True)
    app.session.edit(app.session.scene.with_settings({"degree": 2}))
    app.wait_until(path.exists)


def _drag_over_the_map(app):
    """Each release sets the map going, and the next press interrupts it."""
    for _ in range(3):
        gesture = gestures.drag(app, any_point=True)
        streamed_frame_rate(app, gesture, seconds=0.15)
        gesture.close()
        app.sleep(0.15)


def _open_table(app, path):
    def accept():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, ImportDialog):
            dialog.ok_button.click()

    timer = QTimer(interval=5, timeout=accept)
    timer.start()
    app.window.documents.open(path)
    app.wait_until(lambda: len(app.session.points) == ROWS and app.is_current())
    timer.stop()


def rows(seed, quick):
    with open_timed_window() as app, tempfile.TemporaryDirectory() as folder:
        app.load(cases.LINE.scene(100, seed))
        app.settle()
        for case, count in LIMITS[::4] if quick else LIMITS:
            work = partial(_fit_and_drag, app, case.scene(count, seed))
            yield stall_row(app, f"fit and drag: {case.name(count)}", work)
        app.load(cases.LINE.scene(limits.POINTS, seed))
        app.settle()
        yield stall_row(app, f"autosave of {limits.POINTS:,} points", partial(_autosave, app))
        save = partial(app.window.documents.save_to, Path(folder, "big.fitscene"))
        yield stall_row(app, "saving them by hand", save)
        app.load(cases.GAUSSIAN_SVM.variant(panels=("map",)).scene(1000, seed))
        app.wait_for_frame()
        yield stall_row(app, "drags while the C × σ² map fills", partial(_drag_over_the_map, app))
        yield stall_row(app, "the map fills", app.settle)
        app.load(cases.LOGISTIC.scene(100, seed))
        app.settle()
        path = Path(folder, "big.csv")
        path.write_bytes(table_text("classes as words", ROWS, seed))
        yield stall_row(app, f"opening {ROWS:,} rows", partial(_open_table, app, path))
