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


def test_a_view_that_fills_in_is_not_repainted_for_every_slice(user, monkeypatch):
    monkeypatch.setattr("explorer.ui.workers.scheduler._REFRESH_SECONDS", np.inf)
    user.load(generate("moons", 24), "svm")
    notes = []
    session = user.session
    session.scheduler.reported.connect(lambda report: notes.append(report.figures["map"].note))
    session.set_view(session.scene.with_panels("map"))
    user.settle()
    assert len(notes) <= 4  # a new layout may ask again
    assert notes[-1].startswith("Best")


def test_an_edit_takes_over_from_a_slice_that_would_last_seconds(user):
    user.load(generate("blobs", 30_000, noise=0.9, classes=12), "logistic", scale=True)
    session = user.session
    worker = session.scheduler.client.process
    degrees = []
    session.scheduler.reported.connect(
        lambda report: degrees.append(session.scheduler.answered.scene.lab.degree)
    )
    session.edit(session.scene.with_settings({"degree": 20}))
    assert session.scheduler.running.scene.lab.degree == 20
    session.edit(session.scene.with_settings({"degree": 2}))
    user.settle()
    assert set(degrees) == {2}
    assert session.scheduler.client.process is worker
