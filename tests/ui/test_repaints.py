"""What is done for speed leaves no trace: partial repaints, and autosaves in a worker."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage

from explorer.files import scenes
from explorer.samples import generate
from explorer.ui.workers.client import WorkerClient
from tests.ui.driver import wait_for


def pixels(picture):
    image = picture.toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits(), dtype=int)


def stale_pixels(user):
    wait_for(lambda: True)
    window = user.window
    on_screen, count = window.screen().grabWindow(window.winId()), 0
    for part in (window.plot_area, window.readout_strip):
        shown = on_screen.copy(QRect(part.mapTo(window, QPoint()), part.size()))
        count += np.count_nonzero(np.abs(pixels(shown) - pixels(part.grab())) > 8)
    return count


@pytest.mark.parametrize("lab", ["regression", "descent", "projection", "svm"])
def test_the_screen_matches_a_fresh_painting(user, lab):
    points = generate("blobs", 12, noise=0)
    user.load(points, lab)
    user.press(points.xy[0])
    for at in (points.xy[0] + 0.2, points.xy[1] + 0.1):  # an SVM's legend gains an entry
        user.move(at)
        assert not stale_pixels(user)
    user.release(at)
    assert not stale_pixels(user)
    user.wheel(user.canvas, user.pixel(at), 3)
    assert not stale_pixels(user)


@pytest.fixture
def autosave(user):
    user.load(generate("line", 30_000))
    user.session.edit(user.session.scene.with_settings({"degree": 2}))
    return user.window.autosave


def test_a_large_scene_is_autosaved_with_the_edits_made_meanwhile(user, autosave):
    autosave.timer.timeout.emit()
    assert not autosave.path.exists(), "the window wrote it itself"
    user.session.edit(user.session.scene.with_settings({"degree": 3}))
    wait_for(autosave.path.exists)
    wait_for(lambda: b'"degree": 3' in autosave.path.read_bytes()[:2000])
    assert scenes.decode(autosave.path.read_bytes()).work == user.session.document.work


def test_discarding_during_a_large_autosave_leaves_nothing(user, autosave):
    autosave.timer.timeout.emit()
    autosave.discard()
    assert not list(autosave.path.parent.iterdir())
    assert not user.session.notice
    assert all(link.process.processId() == 0 for link in autosave.findChildren(WorkerClient))


def test_a_large_autosave_that_fails_is_said(user, autosave):
    autosave.path.mkdir(parents=True)
    autosave.timer.timeout.emit()
    wait_for(lambda: "Autosave" in user.session.notice)
