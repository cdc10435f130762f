"""The longest that the window's own thread is held while heavy work goes on."""

import tempfile
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from explorer.core import limits
from explorer.core.view import CANVAS
from explorer.lessons import course
from explorer.ui.dialogs.import_table import ImportDialog
from tests.benchmarks import cases, hands
from tests.benchmarks.desk import open_desk
from tests.benchmarks.live import streamed
from tests.benchmarks.rows import Row
from tests.benchmarks.tables import ROWS, table_text

_FRAME = 1000 / 60
LIMITS = [
    (cases.CURVE, limits.POINTS),
    (cases.DESCENT.but("100,000 steps", steps=limits.DESCENT_STEPS), 1000),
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


def _stall(desk, name, work, goal=3):
    began = time.perf_counter()
    with desk.blocks() as gaps:
        work()
    note = f"{time.perf_counter() - began:.2f} s in all"
    return Row(name, max(gaps), _FRAME, "ms", "a 60 Hz frame", goal, False, note=note)


def _fit_and_drag(desk, scene):
    desk.load(scene)
    desk.wait(desk.is_current)
    gesture = hands.drag(desk, any_point=True)
    streamed(desk, gesture, 0.3)
    gesture.close()
    desk.wait(desk.is_current)


def _autosave(desk):
    path = desk.window.autosave.path
    path.unlink(missing_ok=True)
    desk.session.edit(desk.session.scene.with_settings({"degree": 2}))
    desk.wait(path.exists)


def _drag_over_the_map(desk):
    """Each release sets the map going, and the next press interrupts it."""
    for _ in range(3):
        gesture = hands.drag(desk, any_point=True)
        streamed(desk, gesture, 0.15)
        gesture.close()
        desk.rest(0.15)


def _open_table(desk, path):
    def accept():
        if isinstance(dialog := QApplication.activeModalWidget(), ImportDialog):
            dialog.ok.click()

    timer = QTimer(interval=5, timeout=accept)
    timer.start()
    desk.window.documents.open(path)
    desk.wait(lambda: len(desk.session.points) == ROWS and desk.is_current())
    timer.stop()


def _open_lesson(desk, name):
    desk.window.documents.open(name)
    desk.watch(desk.session.scene.view.maximised or CANVAS)


def rows(seed, quick):
    with open_desk() as desk, tempfile.TemporaryDirectory() as folder:
        desk.load(cases.LINE.scene(100, seed))
        desk.settle()
        for case, count in LIMITS[:: 4 if quick else 1]:
            work = partial(_fit_and_drag, desk, case.scene(count, seed))
            yield _stall(desk, f"fit and drag: {case.name(count)}", work)
        desk.load(cases.LINE.scene(limits.POINTS, seed))
        desk.settle()
        yield _stall(desk, f"autosave of {limits.POINTS:,} points", partial(_autosave, desk))
        desk.load(cases.GAUSSIAN_SVM.but(panels=("map",)).scene(1000, seed))
        desk.wait(desk.is_current)
        yield _stall(desk, "drags while the C × σ² map fills", partial(_drag_over_the_map, desk))
        yield _stall(desk, "the map fills", desk.settle)
        desk.load(cases.LOGISTIC.scene(100, seed))
        desk.settle()
        path = Path(folder, "big.csv")
        path.write_bytes(table_text("classes as words", ROWS, seed))
        yield _stall(desk, f"opening {ROWS:,} rows", partial(_open_table, desk, path), None)
        desk.session.mark_saved()
        times = [desk.time(partial(_open_lesson, desk, name)) for name in course()]
        name, note = f"opening the slowest of {len(times)} lessons", "to its fitted frame"
        yield Row(name, max(times), _FRAME, "ms", "a 60 Hz frame", None, False, note=note)
