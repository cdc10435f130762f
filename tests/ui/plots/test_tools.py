"""The canvas's tools, through real mouse events."""

import numpy as np
import pytest

from explorer.core.points import Points
from explorer.labs import LABS
from tests.ui.driver import type_into
from tests.ui.plots.point_sets import SIX, THREE


def test_spray_then_erase_are_one_step_each(user):
    user.keys("S")
    user.drag((-3, 0), (0, 0), (3, 0))
    sprayed = user.session.points
    assert len(sprayed) > 20
    assert np.abs(sprayed.xy[:, 1]).max() < 0.6
    user.keys("E")
    user.drag((-4, 0), (0, 0))
    assert 0 < len(user.session.points) < len(sprayed)
    assert user.session.points.xy[:, 0].min() > -0.6
    user.keys("Ctrl+Z")
    assert user.session.points == sprayed
    user.keys("Ctrl+Z")
    assert not len(user.session.points)


def test_relabel_paints_a_class_or_a_value(user):
    user.load(SIX, "svm")
    user.keys("2", "L")
    user.click((0, -2))
    assert user.session.points.classes.tolist() == [1, 1, 1, 0, 0, 1]
    user.load(THREE, target="value")
    type_into(user.window.top_bar.value_edit, "-2.5")
    user.click((1, 1))
    assert user.session.points.values.tolist() == [1, 2, -2.5]


def test_a_new_point_is_no_outlier_until_a_value_is_typed(user):
    houses = Points.of(THREE.xy, values=[210_000, 250_000, 480_000])
    user.load(houses, target="value")
    value_edit = user.window.top_bar.value_edit
    assert value_edit.text() == "250000"
    user.click((0.7, 0.3))
    assert user.session.points.values[-1] == 250_000

    user.load(THREE, target="value")
    assert value_edit.text() == "1"
    type_into(value_edit, "7")
    user.load(houses, target="value")
    user.click((0.7, 0.3))
    assert user.session.points.values[-1] == 7


def test_a_box_selection_moves_together_and_can_be_marked_and_deleted(user):
    user.load(SIX)
    user.keys("V")
    user.drag((1.5, 1.5), (3.3, 4.4))
    assert user.session.selection.tolist() == [0, 1, 2]
    user.drag((2, 2), (1, 2))
    assert user.session.points.xy - SIX.xy == pytest.approx(
        np.array([[-1, 0]] * 3 + [[0, 0]] * 3), abs=0.03
    )
    user.keys("T")
    assert user.session.points.test.tolist() == [True] * 3 + [False] * 3
    user.keys("J")
    assert (user.session.points.xy[3:] == SIX.xy[3:]).all()
    user.keys("Del")
    assert user.session.points == SIX.take(slice(3, None))


def test_a_lasso_takes_only_what_it_encloses(user):
    user.load(SIX)
    user.keys("Q")
    user.drag((-1.3, 0.5), (-0.5, 0.5), (-0.5, -1), (0.5, -1), (0.5, -2.4), (-1.3, -2.4))
    assert user.session.selection.tolist() == [4, 5]


def test_landmarks_are_placed_dragged_and_erased(user):
    user.load(SIX, "svm", kernel="landmarks")
    user.keys("Ctrl+G", "K")
    user.click((1, 1))
    user.click((1, 3))
    user.drag((1, 1), (1, -1))
    assert user.session.scene.lab.landmarks == ((1, -1), (1, 3))
    user.keys("E")
    user.click((1, -1))
    assert user.session.scene.lab.landmarks == ((1, 3),)
    assert user.session.points == SIX


def test_a_refused_gesture_says_why_and_ignores_the_rest_of_the_drag(user):
    full = [(k / 100, 3.0) for k in range(LABS["svm"].settings()["landmarks"].most)]
    user.load(SIX, "svm", kernel="landmarks", landmarks=full)
    notices = []
    user.session.notified.connect(notices.append)
    user.keys("K")
    user.drag((1, -1), (1.5, -1), (2, -1))
    assert notices == [f"You can place at most {len(full)} landmarks."]
    assert not user.session.history.can_undo
    user.keys("A")
    user.click((1, -1))
    assert len(user.session.points) == len(SIX) + 1
