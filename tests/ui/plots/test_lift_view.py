"""The lift and other 3-D views in the window: Play, dragging, hovering and sharpening."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from explorer.core.figures import BoxAxes, Dots, HeightField
from explorer.core.figures_3d import Sheet
from explorer.core.report import Report
from explorer.document.scene import Scene
from explorer.samples import generate
from explorer.ui.pages import animations
from explorer.ui.pages.page import Page
from explorer.ui.paint import surface
from explorer.ui.theme import Theme
from explorer.ui.transition import set_reduced_motion
from tests.ui.driver import wait_for

RINGS = generate("rings", 40, 0.2)


def marks_of(plot, kind):
    return [mark for mark in plot.figure.marks if isinstance(mark, kind)]


def lifted_dots(plot):
    return next(mark for mark in marks_of(plot, Dots) if mark.rows is not None)


def press_play(user):
    QTest.mouseClick(user.control("lift").play_button, Qt.MouseButton.LeftButton)


def test_play_runs_from_flat_to_lifted(user):
    user.load(RINGS, "svm", panels=["lift"], kernel="polynomial")
    plot = user.plot("lift")
    lifted = lifted_dots(plot).positions
    floor = marks_of(plot, BoxAxes)[0].positions[0, 2]
    press_play(user)
    animation = user.session.transition._animation
    animation.pause()
    animation.setCurrentTime(animation.duration() // 5)
    wait_for(lambda: user.session.scheduler.idle)
    assert lifted_dots(plot).positions[:, 2] == pytest.approx((floor + lifted[:, 2]) / 2)
    assert not user.session.unsaved
    user.keys("Escape")
    assert lifted_dots(plot).positions == pytest.approx(lifted)


def test_with_reduced_motion_play_shows_one_stage_at_a_time(user):
    user.load(RINGS, "logistic", panels=["lift"])
    set_reduced_motion(True)
    try:
        values = []
        for _ in range(4):
            press_play(user)
            assert user.session.transition.frame is None
            values.append(user.session.scene.lab.lift)
    finally:
        set_reduced_motion(False)
    assert values == [0, 0.4, 0.7, 1]


def test_in_a_drag_shadows_stay_on_the_floor_and_the_plane_stays_true(user):
    user.load(RINGS, "svm", panels=["lift"], kernel="polynomial")
    plot = user.plot("lift")
    row = int(np.hypot(*RINGS.xy.T).argmax())
    user.press(RINGS.xy[row])
    user.move((0.1, 0.1))
    widest = marks_of(plot, BoxAxes)[0].ranges[2]
    user.move(RINGS.xy[row])
    (box,) = marks_of(plot, BoxAxes)
    own_box = user.session.report.figures["lift"].marks[0]
    assert np.ptp(own_box.ranges[2]) < np.ptp(widest)
    assert box.ranges[2] == pytest.approx(widest)
    assert (marks_of(plot, Dots)[0].positions[:, 2] == box.positions[0, 2]).all()
    plane = marks_of(plot, Sheet)[0].plane
    scores = user.session.scene.lab.fit(user.session.points).model.scores
    values = lifted_dots(plot).positions @ plane[:3] + plane[3]
    assert values / values.max() == pytest.approx(scores / scores.max(), abs=1e-4)
    user.release(RINGS.xy[row])


def test_the_lift_s_landmark_is_dragged_across_the_floor(user):
    user.load(RINGS, "logistic", panels=["lift"], lift_height="bump")
    plot = user.plot("lift")
    (start,) = user.handles(plot, "feature")
    user.drag(start, start + QPoint(70, 8), widget=plot)
    (end,) = user.handles(plot, "feature")
    assert user.session.scene.lab.lift_landmark[0] > 1
    assert end.x() > start.x()


def test_a_dot_behind_a_hill_is_not_hovered(user):
    points = generate("rings", 12, 0.0)
    middle = (points.xy.min(axis=0) + points.xy.max(axis=0)) / 2
    hill = {"kernel": "landmarks", "landmarks": [middle.tolist()], "sigma2": 4}
    user.load(points, "svm", panels=["bump"], **hill)
    user.session.set_view(user.session.scene.with_view(camera=(-90.0, 0.0)))
    plot = user.plot("bump")
    assert marks_of(plot, HeightField)[0].opacity == 1
    dots = lifted_dots(plot)
    for index, is_seen in (
        (dots.positions[:, 1].argmin(), True),
        (dots.positions[:, 1].argmax(), False),
    ):
        user.move(dots.positions[index], plot)
        assert (user.session.hover == dots.rows[index]) == is_seen


def test_a_large_surface_sharpens_at_rest(user):
    user.load(RINGS, "svm", panels=["surface"], kernel="gaussian")
    user.session.set_view(user.session.scene.with_view(maximised="surface"))
    plot = user.plot("surface")
    wait_for(lambda: plot.findChild(surface._Sharpener))
    sharpener = plot.findChild(surface._Sharpener)
    assert sharpener._image.ratio < 1
    wait_for(lambda: sharpener._image.whole.size() == sharpener._image.rect.size().toSize())


def test_a_gif_can_sweep_the_lift_while_its_view_is_open():
    scene = Scene(lab_name="svm").with_points(RINGS)
    assert "lift" not in animations.sweepable_settings(scene)
    page = Page(scene.with_panels("lift"), Theme())
    values = [each.scene.lab.lift for each in animations.sweep(page, Report(), "lift").pages]
    assert values == pytest.approx(np.linspace(0, 1, len(values)))
