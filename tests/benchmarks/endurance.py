"""Memory over a long run of edits. One in fifty is a drag that waits for its frame."""

import numpy as np
import psutil

from tests.benchmarks import cases
from tests.benchmarks.desk import open_desk
from tests.benchmarks.launch import megabytes
from tests.benchmarks.rows import Row

_SETTLING = 1000  # edits, by when undo and the caches are full


def _edit(desk, random, by_mouse):
    session, canvas = desk.session, desk.canvas
    points, row = session.points, random.integers(len(session.points))
    to = 0.99 * points.xy[row] + random.normal(0, 0.1, 2)
    if by_mouse:
        desk.press(canvas, canvas.frame.pixels(points.xy[row]))
        desk.move(canvas, canvas.frame.pixels(to))
        desk.release()
        desk.wait(desk.is_current)
    else:
        session.edit(session.scene.with_edit(points.changed([row], xy=to)))


def rows(seed, quick):
    edits, random = 1000 if quick else 10_000, np.random.default_rng(seed)
    with open_desk() as desk:
        desk.load(cases.GAUSSIAN_SVM.scene(200, seed))
        desk.settle()
        both = psutil.Process(), psutil.Process(desk.session.scheduler.client.process.processId())
        for edit in range(_SETTLING + edits):
            if edit == _SETTLING:
                before = megabytes(both)
            _edit(desk, random, by_mouse=edit % 50 == 0)
        desk.settle()
        after, note = megabytes(both), f"{desk.frames:,} frames"
    name = f"memory after {edits:,} more edits"
    yield Row(name, after, before, "MB", f"after {_SETTLING:,}", 1.05, False, note=note)
