"""Gestures, ghosts and fresh noise."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.core.points import Points
from explorer.samples import generate

TWO = Points.of([(1, 2), (2, 3)])


@pytest.mark.parametrize("key", ["Ctrl+5", "F5", "Ctrl+T", None])
def test_whatever_interrupts_a_held_slider_ends_its_gesture(user, key):
    user.load(generate("curve", 30))
    slider = user.control("degree").number_control.slider
    user.press(QPoint(slider.width() // 2, 5), slider)
    degree = user.session.scene.lab.degree
    assert degree > 1
    if key:
        user.keys(key)
    else:
        QApplication.sendEvent(user.window, QEvent(QEvent.Type.WindowDeactivate))
    assert not user.session.history.in_gesture
    tabs = user.window.top_bar.tabs
    assert tabs.tabText(tabs.currentIndex()) == user.session.scene.lab.title
    user.keys("Esc")
    assert user.session.scene.labs["regression"].degree == degree
    user.keys("Ctrl+Z")
    assert user.session.scene.labs["regression"].degree == 1


def test_changing_lab_while_an_arrow_key_is_held_keeps_the_nudge(user):
    user.load(TWO)
    user.keys("]")
    QTest.keyPress(user.canvas, Qt.Key.Key_Up)
    tabs = user.window.top_bar.tabs
    user.click(tabs.tabRect(1).center(), tabs)
    user.keys("Esc")
    assert user.session.points.xy[0, 1] > 2
    assert np.array_equal(user.session.points.xy[1], [2, 3])


def test_n_draws_fresh_noise_of_the_same_size_about_the_trend(user):
    user.load(points := generate("curve", 400, noise=0.4))
    x, y = points.xy.T
    noise = y - 2 * np.sin(x)
    for _ in range(4):
        user.keys("N")
        assert np.array_equal(user.session.points.xy[:, 0], x)
        fresh = user.session.points.xy[:, 1] - 2 * np.sin(x)
        assert fresh.std() == pytest.approx(noise.std(), rel=0.25)
        assert abs(np.corrcoef(fresh, noise)[0, 1]) < 0.3


def test_a_ghost_keeps_the_step_at_which_it_was_pinned(user):
    user.load(TWO, "descent", intercept=False, loss="sum", step=0.05, steps=60)
    user.push(user.window.playback.buttons["first"])
    user.keys(".", "G")
    user.push(user.window.playback.buttons["last"])
    ghost = next(mark for mark in user.canvas.figure.marks if mark.role == "ghost0")
    assert ghost.positions[:, 1] == pytest.approx(0.8 * ghost.positions[:, 0])
    assert ghost.legend.endswith("step 1")
