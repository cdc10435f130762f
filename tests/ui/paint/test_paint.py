"""How large marks are, and that no figure trips the painter."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from explorer.core.figures import Curve, Dots, Figure
from explorer.document.scene import Scene
from explorer.labs import LABS
from explorer.samples import generate
from explorer.ui.paint.strokes import clipped_segments
from explorer.ui.paint.views import canvas_figure
from explorer.ui.theme import Theme
from explorer.worker.engine import Engine
from tests.ui.paint.painting import BOX, LARGE, ROOM, painted


def test_large_lines_and_points_reach_their_least_sizes():
    def ink(mark):
        layout, dark = painted(Figure(marks=[mark], bounds=BOX, ticks=(False, False)), LARGE)
        x, y = layout.transform.pixels(np.zeros(2)).astype(int)
        column = dark[y - 20 : y + 20, x]
        return column.sum() / column.max()

    assert ink(Curve(np.array([[-3, 0], [3, 0]]), "muted", width=0.3)) > 2.9
    assert ink(Dots(np.zeros((1, 2)), "point", size=0.4)) >= 12
    assert min(LARGE.text_size, LARGE.small_text_size) >= 20


def test_a_line_from_far_away_is_cut_to_the_room():
    line = np.array([[-1e9, 50], [1e9, 50], [np.nan, np.nan], [-9, -9], [-1, -5]])
    assert clipped_segments(line, ROOM).T.round(3).tolist() == [[0, 50, 500, 50]]


@pytest.mark.parametrize("size", [1e-20, 1, 1e20])
@pytest.mark.parametrize("name", LABS)
def test_every_view_paints_at_any_size_of_numbers(name, size):
    points = generate("moons", 20, 0.5, 0.25)
    scene = Scene(lab_name=name).with_points(points.changed(slice(None), xy=points.xy * size))
    scene = scene.with_view(layers={name: tuple(scene.lab.layers)})
    context = replace(scene.draw_context(hover=0), panels=tuple(scene.lab.panels))
    report = Engine().report(scene, context, dragging=True)[0]
    canvas = canvas_figure(report.figures["canvas"], scene)
    for figure in (canvas, *(report.figures[key] for key in context.panels)):
        assert painted(figure)[1][40:].max() > 0.3
        painted(figure, Theme(dark=True, large=True), QRectF(0, 0, 60, 50))


def test_points_that_coincide_are_one_larger_dot():
    def ink(count):
        dots = Dots(np.tile([2.5, 2.5], (count, 1)), "point")
        return (painted(Figure(marks=[dots], bounds=BOX))[1] > 0.5).sum()

    assert ink(1) < ink(2) == ink(3) < ink(4) < ink(30) == ink(300)


@pytest.mark.parametrize("shape", ["ring", "box"])
@pytest.mark.parametrize("count", [1, 2, 4, 9, 30])
def test_an_outline_goes_round_points_that_coincide(shape, count):
    def ink(dots):
        return painted(Figure(marks=[dots], bounds=BOX))[1] > 0.5

    dots = Dots(np.tile([2.5, 2.5], (count, 1)), "point")
    dot = ink(dots) & ~ink(replace(dots, positions=np.zeros((0, 2))))
    assert dot.any()
    assert not ink(replace(dots, role="ink", shape=shape))[dot].any()


def test_a_finely_sampled_straight_line_is_as_smooth_as_one_segment():
    ends = np.array([[-4.0, -1.3], [4.0, 2.0]])
    _, whole = painted(Figure(marks=[Curve(ends, "fit")], bounds=BOX))
    _, sampled = painted(Figure(marks=[Curve(np.linspace(*ends, 300), "fit")], bounds=BOX))
    assert np.abs(whole - sampled).max() < 0.02


@pytest.mark.parametrize("dark", [False, True])
def test_the_first_two_classes_shadings_differ_in_greyscale(dark):
    theme = Theme(dark=dark)
    greys = [theme.ramp(role, pale=True)[-1] @ [0.3, 0.59, 0.11] for role in ("class0", "class1")]
    assert greys[1] - greys[0] > 25


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("role", ["class0", "class1", "loss"])
def test_a_shading_visibly_deepens_in_greyscale(role, dark):
    greys = Theme(dark=dark).ramp(role, pale=True) @ [0.3, 0.59, 0.11]
    assert np.ptp(greys) > (55 if role == "loss" else 30)


@pytest.mark.parametrize("dark", [False, True])
def test_adam_and_the_first_ghost_which_share_a_hue_differ_in_lightness(dark):
    adam, ghost = (Theme(dark=dark).colour(role).lightnessF() for role in ("adam", "ghost0"))
    assert abs(adam - ghost) > 0.2


@pytest.mark.parametrize("shape", ["ring", "box"])
def test_the_outlines_of_close_repeated_points_do_not_meet(shape):
    gap = 3.6 * Theme().point_size  # in pixels; a fully grown outline is wider
    layout, _ = painted(Figure(bounds=BOX))
    middle = layout.transform.pixels(np.zeros((1, 2)))[0]
    places = layout.transform.position(middle + np.array([[-gap / 2, 0], [gap / 2, 0]]))

    def ink_of(positions):
        dots = Dots(np.repeat(positions, 30, axis=0), "ink", shape=shape)
        _, darkness = painted(Figure(marks=[dots], bounds=BOX))
        return darkness[row - 40 : row + 40] > 0.5

    column, row = middle.round().astype(int)
    assert ink_of(places[:1])[:, column].any()
    assert not ink_of(places)[:, column].any()
    assert ink_of(places)[:, column - round(gap / 4)].any()
