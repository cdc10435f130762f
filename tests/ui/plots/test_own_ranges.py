"""A zoom or a camera belongs to one view, in one lab and one set of units."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication

from explorer.core.view import CANVAS
from explorer.samples import generate
from explorer.ui.panels.top_bar import choose_lab

LINE = generate("line", 20)
PLACE = QPoint(150, 110)


def zoomed_views(user):
    view = user.session.scene.view
    return (view.ranges.keys() | view.poses.keys()) - {CANVAS}


def test_zooms_stay_behind_when_the_lab_changes(user):
    user.load(LINE, "regression", panels=["weights", "bowl"])
    for name in ("weights", "bowl"):
        user.wheel(user.plot(name), PLACE, 3)
    assert zoomed_views(user) == {"weights", "bowl"}
    bounds = user.session.scene.bounds
    choose_lab(user.session, "descent")
    assert zoomed_views(user) == set()
    assert user.session.scene.bounds == bounds


@pytest.mark.parametrize(
    ("settings", "keeps_zoom"),
    [({"scale": True}, False), ({"degree": 2}, False), ({"method": "sgd"}, True)],
)
def test_a_zoom_lasts_until_the_axes_change_their_meaning(user, settings, keeps_zoom):
    user.load(LINE, "descent", panels=["weights"])
    user.wheel(user.plot("weights"), PLACE, 3)
    user.session.edit(user.session.scene.with_settings(settings))
    assert bool(zoomed_views(user)) == keeps_zoom


def test_each_3d_view_has_its_own_camera(user):
    user.load(LINE, "regression", panels=["rn", "bowl"])
    moved = user.plot("bowl")
    other = user.plot("rn")
    first_angles = moved.transform.angles
    before = other.transform.pixels(np.eye(3))
    user.drag(QPoint(30, 90), QPoint(70, 120), widget=moved)
    user.wheel(moved, PLACE, 2)
    assert moved.transform.angles != first_angles
    assert other.transform.pixels(np.eye(3)) == pytest.approx(before)


@pytest.mark.parametrize("view", ["rn", "bowl"])
def test_a_3d_view_zooms_about_the_pointer_and_pans(user, view):
    user.load(LINE, "regression", panels=[view])
    plot = user.plot(view)
    first = plot.transform
    position = first.position(np.array(PLACE.toTuple(), dtype=float))
    user.wheel(plot, PLACE, 3)
    assert plot.transform.scale > 1.5 * first.scale
    assert plot.transform.pixels(position) == pytest.approx(PLACE.toTuple())

    step = QPoint(20, 10)
    start = QPoint(30, 90)
    user.drag(start, start + step, widget=plot, button=Qt.MouseButton.MiddleButton)
    user.drag(start, start + step, widget=plot, modifier=Qt.KeyboardModifier.ShiftModifier)
    user.scroll(plot, PLACE, step)
    assert plot.transform.pixels(position) == pytest.approx((PLACE + step * 3).toTuple())
    assert plot.transform.angles == first.angles

    user.double_click(start, plot)
    user.settle()
    assert plot.transform.pixels(position) == pytest.approx(first.pixels(position))


def test_keys_follow_the_mouse_out_of_a_view_that_missed_its_leaving(user):
    user.load(LINE, "regression", panels=["weights"])
    user.canvas.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)  # as after its menu
    place = QPointF(PLACE)
    QApplication.sendEvent(user.plot("weights"), QEnterEvent(place, place, place))
    assert user.window.plot_area.view_under_mouse == "weights"
