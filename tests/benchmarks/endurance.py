"""Memory over a long run of edits."""

import numpy as np
import psutil

from tests.benchmarks import cases
from tests.benchmarks.desk import open_desk
from tests.benchmarks.launch import megabytes
from tests.benchmarks.rows import Row

_SETTLING = 1000  # edits, by when undo and the caches are full


def rows(seed, quick):
    edits, random = 1000 if quick else 10_000, np.random.default_rng(seed)
    with open_desk() as desk:
        session, canvas = desk.session, desk.canvas
        desk.load(cases.GAUSSIAN_SVM.scene(200, seed))
        both = psutil.Process(), psutil.Process(session.fitter.link.process.processId())
        for edit in range(_SETTLING + edits):
            if edit % 250 == 0:
                desk.settle()
            if edit == _SETTLING:
                before = megabytes(both)
            row = random.integers(len(session.points))
            at = canvas.frame.pixels(session.points.xy[row])
            inward = np.sign([canvas.width() / 2, canvas.height() / 2] - at)
            desk.press(canvas, at)
            desk.move(canvas, at + random.normal(0.2 * inward, 4))
            desk.release()
        desk.settle()
        after, note = megabytes(both), f"{desk.frames:,} frames"
    name = f"memory after {edits:,} more edits"
    yield Row(name, after, before, "MB", f"after {_SETTLING:,}", 1.05, False, note=note)
