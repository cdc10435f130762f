"""Axes, trackpads, double clicks, keys and menus, in every kind of view."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.core.figures import Figure, TextTable
from explorer.samples import generate
from tests.ui.driver import LEFT
from tests.ui.plots.point_sets import SIX


def middle(plot):
    return plot.transform.rect.center().toPoint()


def on_x_axis(plot):
    return QPoint(middle(plot).x(), round(plot.transform.rect.bottom()) + 10)


def on_y_axis(plot):
    return QPoint(round(plot.transform.rect.left()) - 10, middle(plot).y())


def test_one_axis_scales_alone_and_a_double_click_there_resets_and_adds_nothing(user):
    user.load(SIX, "svm")
    canvas = user.canvas
    home = canvas.transform.bounds
    user.wheel(canvas, on_x_axis(canvas), 2)
    narrow = canvas.transform.bounds
    assert narrow.size[0] < 0.8 * home.size[0]
    assert narrow[2:] == pytest.approx(home[2:])
    user.drag(on_y_axis(canvas), on_y_axis(canvas) - QPoint(0, 120))
    assert canvas.transform.bounds.size == pytest.approx(narrow.size * [1, 0.5])
    user.double_click(on_x_axis(canvas))
    assert canvas.transform.bounds == pytest.approx(home)
    assert user.session.points == SIX


def test_a_double_click_with_the_add_tool_adds_one_point_and_keeps_the_range(user):
    user.load(SIX)
    user.wheel(user.canvas, middle(user.canvas), -2)
    bounds = user.session.scene.bounds
    user.double_click(middle(user.canvas) + QPoint(90, 130))
    assert len(user.session.points) == len(SIX) + 1
    assert user.session.scene.bounds == bounds


def test_two_fingers_pan_and_a_pinch_zooms_about_the_pointer(user):
    user.load(SIX)
    at = user.pixel((2, 2))
    user.scroll(user.canvas, at, QPoint(30, -20))
    at += QPoint(30, -20)
    assert user.pixel((2, 2)) == at
    size = user.canvas.transform.bounds.size
    user.pinch(user.canvas, at, 0.1)
    assert user.canvas.transform.bounds.size == pytest.approx(size / 1.1, rel=0.01)
    assert (user.pixel((2, 2)) - at).manhattanLength() <= 12  # the margin fits longer ticks


def test_a_logarithmic_view_zooms_and_keys_act_on_the_view_under_the_pointer(user):
    user.load(generate("moons", 24), "svm", panels=["map"])
    plot = user.plot("map")
    assert all(plot.figure.logs)
    home = plot.transform.bounds
    user.wheel(user.canvas, middle(user.canvas), 1)
    canvas_bounds = user.session.scene.bounds
    QTest.mouseMove(user.window.windowHandle(), plot.mapTo(user.window, middle(plot)))
    user.command("zoom-in")
    assert plot.transform.bounds.size == pytest.approx(home.size / 1.25)
    user.keys("F")
    assert plot.transform.bounds == home
    assert user.session.scene.bounds == canvas_bounds


def test_the_wheel_magnifies_a_3d_view_and_a_double_click_resets_it(user):
    user.load(SIX, "svm", panels=["surface"])
    plot = user.plot("surface")
    scale = plot.transform.scale
    user.wheel(plot, middle(plot), 3)
    assert plot.transform.scale == pytest.approx(scale / 0.85**3)
    user.double_click(plot.transform.rect.topLeft().toPoint() + QPoint(5, 5), plot)
    assert plot.transform.scale == pytest.approx(scale)


def test_the_menu_switches_equal_axes_and_closes_a_view(user):
    user.load(SIX, panels=["equations"])
    user.choose(user.right_click(middle(user.canvas) + QPoint(90, 130)), "Equal axes")
    x_scale, y_scale = np.abs(user.canvas.transform.scale)
    assert x_scale == pytest.approx(y_scale)
    plot = user.plot("equations")
    user.choose(user.right_click(middle(plot), plot), "Close")
    assert user.session.scene.panels == ()


def test_in_a_classifier_the_canvas_has_its_menu_on_the_axes(user):
    user.load(SIX, "svm")
    assert user.right_click(middle(user.canvas) + QPoint(90, 130)) is None
    assert len(user.session.points) == len(SIX) + 1
    QApplication.clipboard().clear()
    user.choose(user.right_click(on_y_axis(user.canvas)), "Copy")
    assert not QApplication.clipboard().image().isNull()


def test_a_long_table_scrolls_by_wheel_and_by_its_bar(user):
    user.load(SIX, panels=["equations"])
    session = user.session
    table = TextTable([[str(row)] for row in range(300)])
    figures = {**session.report.figures, "equations": Figure(tables=[[table]])}
    session.report = replace(session.report, figures=figures)
    plot = user.plot("equations")
    plot.update_figure()
    user.wheel(plot, middle(plot), -2)
    tables = plot.figure_layout.tables
    assert tables.tables[0].rows_within(tables.viewport)[0] > 3
    QTest.mousePress(plot, LEFT, pos=(tables.viewport.bottomRight() + QPointF(6, -1)).toPoint())
    tables = plot.figure_layout.tables
    assert tables.tables[0].rows_within(tables.viewport)[-1] == 299


def test_messages_lie_outside_the_plot_and_never_move_it_during_a_drag(user):
    user.load(SIX)
    canvas = user.canvas
    rect = canvas.transform.rect
    user.session.notify("A short notice.")
    canvas.refresh()
    assert canvas.transform.rect == rect
    user.press(SIX.xy[0])
    user.session.notify("A very long notice. " * 30)
    user.move(SIX.xy[0] + 0.1)
    assert canvas.transform.rect == rect
    assert canvas.status.message.rect.top() > rect.bottom()
    user.release(SIX.xy[0] + 0.1)
    canvas.refresh()
    assert canvas.status.message.text == user.session.notice
    assert canvas.status.message.rect.top() > canvas.transform.rect.bottom()


def test_f_with_the_pointer_off_the_views_resets_them_all(user):
    user.load(SIX, "svm", panels=["surface"])
    scene = user.session.scene
    user.session.set_view(scene.with_view(camera_zoom=2.0, equal_axes={"canvas": False}))
    user.keys("F")
    view = user.session.scene.view
    assert (view.camera_zoom, view.equal_axes) == (1.0, {})
