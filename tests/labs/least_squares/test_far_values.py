"""What is drawn when a line or an error lies far outside its view."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Arrow, Dots, Polygons
from explorer.core.points import Points
from tests.labs.least_squares.helpers import FALLING, marks_of, report_of, scene_of

RANDOM = np.random.default_rng(0)
HEIGHTS = Points.of(RANDOM.normal(68, 2, size=(40, 2)))


@pytest.mark.parametrize("lab", ["regression", "projection"])
def test_an_arrow_points_to_my_line_while_it_is_off_the_canvas(lab):
    scene = scene_of(lab, HEIGHTS, "best mine")
    (arrow,) = marks_of(scene, "canvas", Arrow, "mine")
    tail, tip = arrow.positions
    assert arrow.text == "my line is at 0"
    assert tip[1] < tail[1]
    assert not marks_of(scene.with_settings({"start": (68, 0)}), "canvas", Arrow, "mine")


def test_a_pile_of_squares_never_becomes_solid():
    (squares,) = marks_of(scene_of("regression", HEIGHTS, "mine squares"), "canvas", Polygons)
    assert 0.3 < 1 - (1 - squares.opacity) ** len(squares.positions) < 0.7


def test_a_few_squares_keep_their_full_colour():
    (squares,) = marks_of(scene_of("regression", FALLING, "best squares"), "canvas", Polygons)
    assert squares.opacity == approx(0.16)


def test_a_wild_test_error_leaves_the_view_and_does_not_level_off():
    x = np.append(np.linspace(0, 1, 12), 3)
    y = x + np.random.default_rng(1).normal(0, 0.2, len(x))
    points = replace(Points.of(np.column_stack([x, y])), test=x > 1)
    scene = scene_of("regression", points, "best", "degrees")
    (dots,) = marks_of(scene, "degrees", Dots, "test")
    degree, log_error = dots.positions[-1]
    predicted = np.polyval(np.polyfit(x[:-1], y[:-1], int(degree)), x[-1])
    assert log_error == approx(np.log10((predicted - y[-1]) ** 2))
    assert report_of(scene).figures["degrees"].bounds.top < log_error
