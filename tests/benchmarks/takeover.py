"""How long an edit waits for the worker to leave a running fit, at the limits."""

import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QCoreApplication

from explorer.core import limits
from explorer.ui.workers.scheduler import FitScheduler
from tests.benchmarks import cases
from tests.benchmarks.row import FRAME_MS, Row
from tests.benchmarks.timing import ms_since

_GOAL = 15
_DELAYS = 0.03, 0.3, 0.8, 2.0  # in seconds, from the fit's start to the edit
_POLL_SECONDS = 0.001


def _with_every_class(case):
    title = f"{case.title}, {limits.CLASSES} classes"
    return replace(case, title=title, shape="blobs", classes=limits.CLASSES)


_TOP_DEGREE = {"remark": f"degree {limits.DEGREE}", "degree": limits.DEGREE}
LIMITS = [
    (_with_every_class(cases.LOGISTIC.variant(**_TOP_DEGREE, scale=True)), limits.POINTS),
    (_with_every_class(cases.LINEAR_SVM), limits.POINTS),
    (_with_every_class(cases.LINEAR_SVM.variant("pairs", multiclass="one-vs-one")), limits.POINTS),
    (_with_every_class(cases.NETWORK), limits.POINTS),
    (cases.NARROW_SVM, limits.KERNEL_SVM_POINTS),
    (cases.PLANE.variant(**_TOP_DEGREE, ridge=1), limits.POINTS),
    (cases.PLANE.variant("kernel", model="kernel", sigma2=0.01), limits.DENSE_KERNEL_POINTS),
    (cases.LOGISTIC.variant("gd", method="gd", degree=6), limits.POINTS),
    (cases.GAUSSIAN_SVM.variant("gd", method="gd", sigma2=0.05), 5000),
    (cases.NETWORK.variant("curves", panels=("validation", "which")), limits.POINTS),
]


def _wait_until(condition):
    while not condition():
        QCoreApplication.processEvents()
        time.sleep(_POLL_SECONDS)


def _wait_ms(scheduler, slow_scene, delay):
    """From an edit until it is sent to the worker."""
    quick_scene = cases.LINE.scene(10, seed=0)
    scheduler.request(slow_scene, slow_scene.draw_context(), dragging=False)
    edit_time = time.perf_counter() + delay
    _wait_until(lambda: time.perf_counter() > edit_time)
    start = time.perf_counter()
    scheduler.request(quick_scene, quick_scene.draw_context(), dragging=False)
    _wait_until(lambda: scheduler.idle or scheduler.running is scheduler.requested)
    ms = ms_since(start)
    _wait_until(lambda: scheduler.idle and not scheduler.client.busy)
    return ms


def rows(seed, quick):
    application = QCoreApplication([])
    scheduler = FitScheduler(application)
    _wait_ms(scheduler, cases.LINE.scene(20, seed), delay=0)  # the worker starts up
    try:
        for case, count in LIMITS[::3] if quick else LIMITS:
            scene = case.scene(count, seed)
            waits = [_wait_ms(scheduler, scene, delay) for delay in _DELAYS]
            note = f"the worst of {len(waits)}; median {np.median(waits):.0f} ms"
            yield Row(case.name(count), max(waits), FRAME_MS, "one frame", goal=_GOAL, note=note)
    finally:
        scheduler.client.close()
