"""Labels, legends and tables can be read."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF

from explorer.core.figures import Arrow, Curve, Dots, Figure, Handle, Labels, Polygons
from explorer.core.points import Points
from explorer.labs.common.marks import contour_labels, point_legend
from explorer.samples import generate
from explorer.ui.paint import labels, tables
from explorer.ui.paint import marks as mark_painting
from explorer.ui.paint.plain_text import text_width
from tests.labs.least_squares.helpers import report_of, scene_of
from tests.ui.paint.painting import BOX, DESK, LARGE, figure_in, painted, written


@pytest.mark.parametrize("theme", [DESK, LARGE])
def test_labels_keep_off_points_arrows_and_each_other(theme, monkeypatch):
    places = np.array([[0, 0], [0.8, 0.45], [-0.8, 0.45], [-2, -2]])
    arrow = np.array([[-2, -2], [0.5, 0.5 - 1.5]])
    marks = [Dots(places, "point"), Arrow(arrow, "fit"), Labels(places, "ink", texts=["12.5"] * 4)]
    spots = []
    monkeypatch.setattr(labels, "draw_text_background", lambda _, rect, fill: spots.append(rect))
    layout, _ = painted(Figure(marks=marks, bounds=BOX), theme)
    assert len(spots) == 4
    assert not any(one.intersects(other) for one, other in combinations(spots, 2))
    for pixel in layout.transform.pixels(np.vstack([places, arrow[1]])):
        assert not any(spot.adjusted(-2, -2, 2, 2).contains(QPointF(*pixel)) for spot in spots)


@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("offset", [0, 5, 200])
def test_in_a_low_pane_no_label_covers_the_arrow_to_y(offset, degree, monkeypatch):
    points = Points.of(generate("line", 30, noise=0.3).xy + offset)
    figure = report_of(scene_of("projection", points, panels="rn", degree=degree)).figures["rn"]
    spots = []
    monkeypatch.setattr(labels, "draw_text_background", lambda _, rect, fill: spots.append(rect))
    layout, _ = painted(figure, room=QRectF(0, 0, 700, 290))
    (arrow,) = [mark for mark in figure.marks if isinstance(mark, Arrow) and mark.text == "y"]
    shaft = np.linspace(*layout.transform.pixels(arrow.positions), 200).tolist()
    assert not any(spot.adjusted(1, 1, -1, -1).contains(x, y) for spot in spots for x, y in shaft)


@pytest.mark.parametrize("theme", [DESK, LARGE])
@pytest.mark.parametrize(
    "key_mark",
    [
        Dots(np.zeros((1, 2)), "ink", shape="cross"),
        Handle(np.zeros(2), "mine", move="probe", help=""),
    ],
)
def test_a_contour_s_value_gives_way_to_a_key_mark_in_a_low_pane(key_mark, theme, monkeypatch):
    places = np.array([[0, 0.9], [3, 0.9]])
    values = Labels(places, "muted", texts=["near", "far"], centred=True, backed=True)
    figure = Figure(marks=[values, key_mark], bounds=BOX)
    calls = written(monkeypatch, mark_painting)
    painted(figure, theme, QRectF(0, 0, 500, 500))
    assert [text for text, _ in calls] == ["near", "far"]
    calls.clear()
    painted(figure, theme, QRectF(0, 0, 500, 170))
    assert [text for text, _ in calls] == ["far"]


@pytest.mark.parametrize("direction, degrees", [((1, 0), 0), ((-1, -1), -45), ((1, -1), 45)])
def test_a_contour_s_value_runs_along_it_the_right_way_up(direction, degrees, monkeypatch):
    line = np.outer([-1.0, 0, 1], direction)
    value = Labels(line[[1]], "muted", texts=["100"], centred=True, backed=True)
    sines = []
    monkeypatch.setattr(
        mark_painting,
        "draw_text",
        lambda painter, *_, **__: sines.append(painter.transform().m12()),
    )
    painted(Figure(marks=[Curve(line, "loss"), value], bounds=BOX, aspect=1.0))
    assert np.degrees(np.arcsin(sines)) == pytest.approx([degrees], abs=5.1)


def test_a_contour_s_value_takes_a_roomy_place_if_its_line_has_one():
    line = np.linspace([0, 0.5], [0, 3], 50)
    guide = np.array([0.5, 0.5])
    for length, height in [(50, 0.72), (3, 0.5)]:
        values = contour_labels([line[:length]], ["1"], BOX, "muted", np.zeros((1, 2)), guide)
        assert values.positions[0, 1] == pytest.approx(height, abs=0.06)


def test_the_norm_sign_has_room_round_both_bars():
    for bold in (False, True):
        assert text_width("‖", 20, bold=bold) >= 10


def test_a_test_point_and_a_ring_differ_in_the_legend():
    def swatch(mark):
        layout, dark = painted(Figure(marks=[replace(mark, legend="key")], bounds=BOX), LARGE)
        room = layout.legend.rect
        return dark[int(room.center().y()), int(room.left() + 10)]

    *_, test = point_legend(generate("line", 10, test_share=0.5), "height")
    assert swatch(test) < 0.1 < swatch(Dots(np.zeros((0, 2)), "ink", shape="ring"))


def test_a_solid_bar_has_a_swatch_of_its_own_shade():
    bar = Polygons(BOX.corners[None], "hinge", opacity=0.85, legend="key")
    layout, dark = painted(Figure(marks=[bar], bounds=BOX))
    room = layout.legend.rect
    x, y = layout.transform.pixels(np.array([2.5, 2.5])).astype(int)
    assert dark[int(room.center().y()), int(room.left() + 5)] == pytest.approx(dark[y, x], abs=0.03)


@pytest.mark.parametrize(
    ("name", "number", "view"),
    [("which-model", 4, "which"), ("polynomial-features", 4, "features")],
)
def test_a_large_sheet_is_readable_in_a_side_view(name, number, view, monkeypatch):
    calls = written(monkeypatch, tables)
    painted(figure_in(name, number, view), LARGE, QRectF(0, 0, 410, 480))
    assert min(size for _, size in calls) >= 20
