"""Editing points on the canvas, and what it then shows."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.core.points import Points
from explorer.labs import LABS
from explorer.samples import generate
from tests.ui.driver import RIGHT, type_into
from tests.ui.plots.point_sets import SIX, TWO


def test_clicks_give_a_line_and_undo_takes_one_a_click(user):
    assert "Click" in user.session.report.message
    user.keys("Ctrl+G")
    for at in [(1, 2), (2, 3)]:
        user.click(at)
    assert user.on_show()["fitted"] == "1 + x"
    user.keys("Ctrl+Z")
    assert user.session.points.xy.tolist() == [[1, 2]]
    user.keys("Ctrl+Shift+Z")
    assert user.session.points == Points.of(TWO.xy, values=1.0)


@pytest.mark.parametrize("lab", LABS)
def test_every_lab_refits_while_the_button_is_down(user, lab):
    user.load(SIX, lab)
    before, picture = user.on_show(), user.canvas.grab().toImage()
    user.press((2, 2))
    user.move((0.5, 2.5))
    user.move((-0.5, 1))
    assert user.on_show() != before
    assert user.canvas.grab().toImage() != picture
    user.release((-0.5, 1))
    assert user.session.points.xy[0] == pytest.approx([-0.5, 1], abs=0.04)
    user.keys("Ctrl+Z")
    assert user.session.points == SIX
    assert not user.session.history.can_undo
    assert user.on_show() == before


def test_escape_cancels_a_drag(user):
    user.load(SIX)
    user.press((2, 2))
    user.move((1, 1))
    user.keys("Esc")
    user.move((0, 1))
    user.release((0, 1))
    assert user.session.points == SIX
    assert not user.session.history.can_undo


def test_right_click_adds_the_other_class_and_one_class_gets_a_sentence(user):
    user.keys("Ctrl+5")
    user.click((-1, -1))
    assert user.session.report.status == "needs-two-classes"
    user.click((1, 1), button=RIGHT)
    assert user.session.points.classes.tolist() == [0, 1]
    assert user.value("accuracy") == 1
    user.keys("3")
    user.click((2, -2))
    assert user.value("classifiers") == 3


def test_a_points_menu_labels_and_deletes_it(user):
    user.load(SIX, "svm")
    for title, done in [
        ("Class A", lambda points: points.classes[0] == 0),
        ("Use for testing", lambda points: points.test[0]),
        ("Delete", lambda points: len(points) == 5),
    ]:
        user.click((2, 2), button=RIGHT)
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.text() == title)
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        user.settle()
        assert done(user.session.points)


def test_the_offer_loads_an_example(user):
    user.keys("Ctrl+4")
    user.push(user.canvas.status.offer_button)
    assert user.session.report.status == "ok"


def test_the_keyboard_alone_adds_picks_and_nudges(user):
    user.keys("Ctrl+G", "Return", "Right", "Up", "Return")
    first, second = user.session.points.xy
    assert first.tolist() == [0, 0]
    assert (second > 0).all()
    user.keys("]", "Down", "Down")
    assert user.session.points.xy[0].tolist() == [0, -2 * second[1]]
    user.keys("Ctrl+Z")
    assert user.session.points.xy[0].tolist() == [0, -second[1]]


def test_a_crowd_is_drawn_the_same_from_its_cached_layer(user):
    user.load(generate("moons", 1000), "svm")
    start = user.session.points.xy[0]
    user.drag(start, (0, 3), (1, 3.5))
    cached = user.canvas.grab().toImage()
    user.session.set_theme(dark=True)
    user.canvas.grab()
    user.session.set_theme(dark=False)
    user.settle()
    fresh = user.canvas.grab().toImage()
    one, other = (
        np.frombuffer(image.constBits(), np.uint8).astype(int) for image in (cached, fresh)
    )
    assert np.mean(np.abs(one - other) > 90) < 1e-4


def test_a_ghost_stays_while_the_fit_moves_on(user):
    user.load(SIX)
    user.keys("G")
    type_into(user.control("degree").number_control.edit, "3")
    user.settle()
    ghost = next(mark for mark in user.canvas.figure.marks if mark.role == "ghost0")
    assert ghost.legend == "degree 1"
    assert ghost.positions[:, 1] == pytest.approx(
        np.polyval(np.polyfit(*SIX.xy.T, 1), ghost.positions[:, 0])
    )
