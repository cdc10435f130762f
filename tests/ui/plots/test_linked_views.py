"""Handles and hovering, which tie the views to each other."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from explorer.files import scenes
from explorer.samples import generate
from tests.ui.plots.point_sets import THREE, TWO


def test_my_line_the_start_and_weight_space_are_one_thing(user):
    user.load(TWO, layers=["mine"], intercept=False)
    weights = user.plot("weights")
    user.drag(user.handles(weights)[0], (1, 2), widget=weights)
    assert user.value("my_sse") == pytest.approx(2, abs=0.15)
    grip = user.handles()[0]
    user.drag(grip, QPoint(grip.x(), user.pixel((0, 3)).y()))
    x = user.canvas.transform.position(np.array([grip.x(), 0]))[0]
    assert user.session.scene.labs["descent"].start == pytest.approx([3 / x], abs=0.02)


def test_the_3d_view_orbits_and_the_tip_of_y_edits_the_labels(user):
    user.load(THREE, "projection", target="value", intercept=False)
    space = user.plot("rn")
    tip = user.handles(space, "ink")[0]
    user.push(space.header.camera_buttons["edge-on"])
    user.drag(user.handles(space, "ink")[0], (38**0.5, 0, 0), widget=space)  # to the foot
    assert user.value("sse") == 0
    assert user.session.points.values == pytest.approx([2, 3, 5], abs=0.1)
    user.keys("Ctrl+Z")
    user.drag(QPoint(60, 300), QPoint(160, 330), widget=space)
    assert isinstance(user.session.scene.view.pose_of("rn").angles, tuple)
    assert user.handles(space, "ink")[0] != tip
    assert user.session.points == THREE


@pytest.mark.parametrize("view", ["rn", "bowl"])
def test_an_orbit_never_rescales_and_a_button_fits_the_figure_again(user, view):
    user.load(generate("line", 20), "regression", panels=[view, "weights"])
    plot = user.plot(view)
    first = plot.transform
    for _ in range(2):
        user.drag(QPoint(30, 90), QPoint(70, 150), widget=plot)
        assert plot.transform.angles[1] > first.angles[1] + 15
        assert plot.transform.scales == pytest.approx(first.scales)
    saved = scenes.decode(scenes.encode(user.session.document))
    assert saved.scene.view.poses == user.session.scene.view.poses
    user.push(plot.header.camera_buttons["above"])
    across, up = plot.transform.scales
    assert across == pytest.approx(up)


def test_hovering_a_point_lights_it_in_the_other_views(user):
    user.load(THREE, "projection", panels=["rn", "equations"], target="value", intercept=False)
    user.move((0, 1))
    assert any(mark.role == "highlight" for mark in user.plot("rn").figure.marks)
    assert user.plot("equations").figure.tables[0][0].highlighted == [(0, 1), (1, 1)]
    user.move((0.5, 0.5))
    assert not any(mark.role == "highlight" for mark in user.plot("rn").figure.marks)
