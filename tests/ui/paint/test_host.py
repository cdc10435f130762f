"""pyqtgraph's axes agree with our marks, and nothing but marks lies in the plot."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from explorer.core.bounds import Bounds
from explorer.core.figures import ColourBar, Curve, Figure
from explorer.core.view import CANVAS, View
from explorer.ui.paint import axes
from explorer.ui.paint.host import shared_host
from explorer.ui.paint.ranges import locked_aspect
from tests.ui.paint.painting import BOX, DESK, LARGE, painted, written

BAR = ColourBar("loss", "value", tuple(range(64)), ((0, "low"), (1, "high")), pale=False)
WIDE = Bounds(0, 50, 0, 8)


@pytest.mark.parametrize("theme", [DESK, LARGE])
def test_the_view_box_and_the_zero_lines_lie_where_the_transform_says(theme):
    for room in (QRectF(0, 0, 500, 400), QRectF(0, 0, 220, 160), QRectF(0, 0, 900, 700)):
        layout, dark = painted(Figure(bounds=Bounds(-1, 4, -3, 2), labels=("x", "y")), theme, room)
        view_box = shared_host().plot_item.getViewBox()
        assert view_box.mapRectToScene(view_box.rect()) == layout.plot_rect
        left, top, right, bottom = map(round, layout.plot_rect.adjusted(2, 2, -2, -2).getCoords())
        inside = dark[top:bottom, left:right]
        darkest = [left + inside.mean(axis=0).argmax(), top + inside.mean(axis=1).argmax()]
        assert darkest == pytest.approx(layout.transform.pixels(np.zeros(2)), abs=1)


def test_a_logarithmic_figure_does_not_limit_the_next_ones_range():
    painted(Figure(bounds=BOX, logs=(True, True)))
    far = Bounds(1e9, 2e9, 1e9, 2e9)
    assert painted(Figure(bounds=far))[0].transform.bounds == far


def test_titles_stay_text_and_timestamps_read_differently(monkeypatch):
    calls = written(monkeypatch, axes)
    painted(Figure(bounds=Bounds(1.7e9, 1.7e9 + 100, 0, 1), labels=("<b>time</b>", "")))
    assert {"<b>time</b>", "1,700,000,050"} <= {text for text, _ in calls}


def test_a_colour_bar_stands_beside_the_plot_with_its_lowest_shade_at_the_foot(monkeypatch):
    calls = written(monkeypatch, axes)
    layout, dark = painted(Figure(bounds=BOX, colour_bar=BAR))
    assert {"loss", "low", "high"} <= {text for text, _ in calls}
    rect = layout.plot_rect
    column = dark[int(rect.top()) + 2 : int(rect.bottom()) - 1, int(rect.right()) + 15]
    expected = 1 - DESK.ramp("value").min(axis=1) / 255
    assert [column[-1], column[0]] == pytest.approx(expected[[0, -1]], abs=0.03)


@pytest.mark.parametrize(
    ("figure", "switches", "equal"),
    [
        (Figure(bounds=BOX, aspect=2.0 / 3), {}, True),
        (Figure(bounds=BOX, aspect=1.0), {"view": False}, False),
        (Figure(bounds=WIDE, aspect=1.0), {}, False),
        (Figure(bounds=WIDE, aspect=1.0), {"view": True}, True),
        (Figure(bounds=WIDE, aspect=1.0, shows_angles=True), {}, True),
    ],
)
def test_axes_are_equal_when_asked_or_for_angles_or_at_little_cost(figure, switches, equal):
    transform = painted(figure, view=View(equal_axes=switches))[0].transform
    x_scale, y_scale = np.abs(transform.scale)
    assert (x_scale / y_scale == pytest.approx(figure.aspect)) == equal
    assert transform.bounds.contains(figure.bounds.corners).all()


@pytest.mark.parametrize(
    ("labels", "bounds", "shape", "aspect"),
    [
        (("acidity", "alcohol"), Bounds(4, 17, 8, 15.5), 1.0, None),
        (("x₁", "x₂"), Bounds(4, 17, 8, 15.5), 1.0, 1.0),
        (("test 1", "test 2"), Bounds(-1, 1.2, -1, 1.2), 0.6, 1.0),
    ],
)
def test_equal_axes_do_not_squash_unrelated_quantities(labels, bounds, shape, aspect):
    figure = Figure(bounds=bounds, labels=labels, aspect=1.0)
    assert locked_aspect(figure, CANVAS, View(), shape) == aspect


@pytest.mark.parametrize("theme", [DESK, LARGE])
def test_a_long_legend_is_whole_and_above_the_plot(theme):
    marks = [Curve(np.zeros((0, 2)), "fit", legend=f"method {number}") for number in range(7)]
    layout, _ = painted(Figure("A title", marks, bounds=BOX), theme)
    assert len(layout.legend.entries) == len(marks)
    assert layout.legend.rect.bottom() <= layout.plot_rect.top()


def test_a_plot_has_its_axes_after_a_figure_without_any():
    figure = Figure(bounds=WIDE, labels=("x", "y"))
    painted(figure)
    painted(Figure(note="No axes"))
    layout, _ = painted(figure, room=QRectF(0, 0, 600, 400))
    view_box = shared_host().plot_item.getViewBox()
    assert view_box.mapRectToScene(view_box.rect()) == layout.plot_rect
