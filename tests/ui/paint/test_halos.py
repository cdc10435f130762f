"""In a dense crowd, each curve lies on a strip of paper."""

import numpy as np
import pytest

from explorer.core.figures import Curve, Figure, segments_between
from explorer.core.points import Points
from explorer.ui.paint.point_layer import PointLayer
from tests.ui.paint.painting import BOX, painted

pytestmark = pytest.mark.usefixtures("qapp")

CROWD = Points.of(np.random.default_rng(0).uniform(-1, 1, (8000, 2)) * [5, 1])


def level_line(height):
    return np.linspace([-5, height], [5, height], 200)


def darkness_along(marks, left, right, pixels_down):
    """The mean, on a row this far under the height 0."""
    figure = Figure(marks=marks, bounds=BOX, halo_span=(-2, 2))
    layout, dark = painted(figure, points=PointLayer.uncached(CROWD, "height"))
    (start, row), (end, _) = layout.transform.pixels(np.array([[left, 0], [right, 0]]))
    return dark[int(row + pixels_down), int(start) : int(end)].mean()


def test_a_ghost_has_a_halo_within_the_span_alone():
    marks = [Curve(level_line(0), "ghost0", width=0.85)]
    assert darkness_along(marks, -1.8, 1.8, 2) < 0.5 * darkness_along(marks, 2.5, 4.5, 2)


def test_no_halo_covers_another_curve():
    ghost = Curve(level_line(0), "ghost0", width=0.85)
    fit = Curve(level_line(0.055), "fit")
    alone = darkness_along([ghost], -1.8, 1.8, 0)
    assert darkness_along([ghost, fit], -1.8, 1.8, 0) >= 0.9 * alone


def test_separate_segments_have_no_halo():
    line = level_line(0)
    marks = [Curve(segments_between(line[:-1], line[1:]), "test", width=0.65)]
    assert darkness_along(marks, -1.8, 1.8, 2) == darkness_along([], -1.8, 1.8, 2)
