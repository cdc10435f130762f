"""Memory over a long run of edits."""

import numpy as np
import psutil

from tests.benchmarks import cases
from tests.benchmarks.launch import megabytes, with_children
from tests.benchmarks.row import Row
from tests.benchmarks.timed_window import open_timed_window

_WARM_UP_EDITS = 1000  # by when undo and the caches are full
_EDITS_PER_DRAG = 50  # a drag waits for its frame, and the other edits do not


def _move_points(app, rng, edits):
    for edit in range(edits):
        points = app.session.points
        row = rng.integers(len(points))
        target = 0.99 * points.xy[row] + rng.normal(0, 0.1, 2)
        if edit % _EDITS_PER_DRAG == 0:
            app.press(app.canvas, app.canvas.transform.pixels(points.xy[row]))
            app.move(app.canvas, app.canvas.transform.pixels(target))
            app.release()
            app.wait_for_frame()
        else:
            app.session.edit(app.session.scene.with_edit(points.changed([row], xy=target)))


def rows(seed, quick):
    edits = 1000 if quick else 10_000
    rng = np.random.default_rng(seed)
    with open_timed_window() as app:
        app.load(cases.GAUSSIAN_SVM.scene(200, seed))
        app.settle()
        processes = with_children(psutil.Process())
        _move_points(app, rng, _WARM_UP_EDITS)
        before = megabytes(processes)
        _move_points(app, rng, edits)
        app.settle()
        yield Row(
            f"memory after {edits:,} more edits",
            megabytes(processes),
            before,
            f"after {_WARM_UP_EDITS:,}",
            unit="MB",
            goal=1.05,
            note=f"{len(app.frame_times):,} frames",
        )
