"""The window with a worker that is slow, or dies."""

import numpy as np
import psutil
import pytest

from explorer.core.points import Points
from explorer.samples import generate

TWO = Points.of([(1, 2), (2, 3)])


def test_the_window_recovers_when_its_worker_is_killed_mid_fit(user):
    user.load(TWO)
    scene = user.session.scene
    user.session.edit(scene.with_points(points := generate("line", 50_000)))
    psutil.Process(user.session.scheduler.client.process.processId()).kill()
    user.settle()
    assert user.value("weights") == pytest.approx(np.polyfit(*points.xy.T, 1)[::-1])


def test_a_slow_fit_comes_in_provisional_reports_and_ends_at_the_optimum(user):
    progress = []
    user.session.report_changed.connect(lambda: progress.append(user.session.report.progress))
    user.load(generate("moons", 6000, noise=0.9), "svm", kernel="gaussian", sigma2=0.02, c=10)
    assert min(progress) < 1 == progress[-1]
    assert user.value("gap") < 1e-6
