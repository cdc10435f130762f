"""The painter: where things land, how large they are, and that no figure trips it."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from explorer.core.bounds import Bounds
from explorer.core.figures import Arrow, Curve, Dots, Figure, Labels, Polygons
from explorer.core.view import View
from explorer.document.scene import Scene
from explorer.labs import LABS
from explorer.labs.common.marks import point_legend
from explorer.lessons import course
from explorer.samples import generate
from explorer.ui.app import application
from explorer.ui.paint import axes, tables
from explorer.ui.paint import figure as figures
from explorer.ui.paint.plain_text import text_width
from explorer.ui.paint.strokes import clipped
from explorer.ui.paint.transforms import ticks
from explorer.ui.theme import Theme
from explorer.worker.engine import Engine

ROOM, BOX = QRectF(0, 0, 500, 400), Bounds(-5, 5, -4, 4)
DESK, LARGE = Theme(), Theme(large=True)


@pytest.fixture(autouse=True)
def fonts(qapp):
    application()


def painted(figure, theme=DESK, room=ROOM, view=None):
    """The easel, and how dark each pixel is from 0 to 1."""
    image = QImage(room.size().toSize(), QImage.Format.Format_RGB32)
    image.fill(theme.colour("paper"))
    frame = figures.frame_for(figure, "view", view or View(), room, theme)
    with QPainter(image) as painter:
        mark_painter = figures.paint_figure(painter, figure, frame, room, theme)
    colours = np.array(image.constBits()).reshape(image.height(), image.width(), 4)
    return mark_painter, 1 - colours[..., :3].min(axis=2) / 255


def figure_in(name, number, view):
    scene = course()[name].load().lesson.steps[number - 1].scene
    return Engine().report(scene, scene.draw_context(), dragging=True)[0].figures[view]


def written(monkeypatch, module):
    """Records each text that the module writes, with its size."""
    calls = []
    monkeypatch.setattr(module, "write", lambda *given, **_: calls.append((given[1], given[4])))
    return calls


@pytest.mark.parametrize("theme", [DESK, LARGE])
def test_labels_keep_off_points_arrows_and_each_other(theme):
    places = np.array([[0, 0], [0.8, 0.45], [-0.8, 0.45], [-2, -2]])
    arrow = np.array([[-2, -2], [0.5, 0.5 - 1.5]])
    marks = [Dots(places, "point"), Arrow(arrow, "fit"), Labels(places, "ink", texts=["12.5"] * 4)]
    mark_painter, _ = painted(Figure(marks=marks, bounds=BOX), theme)
    spots = mark_painter.taken[1:]
    assert len(spots) == 4
    assert not any(one.intersects(other) for one, other in combinations(spots, 2))
    for pixel in mark_painter.frame.pixels(np.vstack([places, arrow[1]])):
        assert not any(spot.adjusted(-2, -2, 2, 2).contains(QPointF(*pixel)) for spot in spots)


def test_the_norm_sign_has_room_round_both_bars():
    for bold in (False, True):
        assert text_width("‖", 20, bold) >= 10


def test_a_test_point_and_a_ring_differ_in_the_legend():
    def swatch(mark):
        mark_painter, dark = painted(Figure(marks=[replace(mark, legend="key")], bounds=BOX), LARGE)
        room = mark_painter.taken[0]
        return dark[int(room.center().y()), int(room.left() + 10)]

    *_, test = point_legend(generate("line", 10, test_share=0.5), "height")
    assert swatch(test) < 0.1 < swatch(Dots(np.zeros((0, 2)), "ink", shape="ring"))


def test_large_lines_and_points_reach_their_least_sizes():
    def ink(mark):
        mark_painter, dark = painted(Figure(marks=[mark], bounds=BOX, ticks=(False, False)), LARGE)
        x, y = mark_painter.frame.pixels(np.zeros(2)).astype(int)
        column = dark[y - 20 : y + 20, x]
        return column.sum() / column.max()

    assert ink(Curve(np.array([[-3, 0], [3, 0]]), "muted", width=0.3)) > 2.9
    assert ink(Dots(np.zeros((1, 2)), "point", size=0.4)) >= 12
    assert min(LARGE.text, LARGE.small_text) >= 20


@pytest.mark.parametrize(
    ("name", "number", "view"),
    [("which-model", 4, "which"), ("polynomial-features", 4, "features")],
)
def test_a_large_sheet_is_readable_in_a_side_view(name, number, view, monkeypatch):
    calls = written(monkeypatch, tables)
    painted(figure_in(name, number, view), LARGE, QRectF(0, 0, 410, 480))
    assert min(size for _, size in calls) >= 20


def test_the_map_names_every_power_of_ten(monkeypatch):
    calls = written(monkeypatch, axes)
    painted(figure_in("overfitting", 4, "map"), LARGE, QRectF(0, 0, 410, 320))
    texts = [text for text, _ in calls]
    assert texts[-9:-2] == ["0.01", "0.1", "1", "10", "100", "1000", "10⁴"]
    assert texts[:4] == ["0.01", "0.1", "1", "10"]


@pytest.mark.parametrize("camera", ["start", "edge-on", "above", (200.0, -40.0)])
@pytest.mark.parametrize("room", [QRectF(0, 0, 900, 260), QRectF(0, 0, 360, 600)])
def test_a_3d_view_fills_its_room_and_stays_inside(room, camera):
    figure = figure_in("score-surface", 1, "surface")
    frame = figures.frame_for(figure, "surface", View(camera=camera), room, DESK)
    solid = [m.positions for m in figure.marks if isinstance(m, Polygons) or m.role == "frame"]
    pixels = frame.pixels(np.vstack([at.reshape(-1, 3) for at in solid]))
    low, high = np.nanmin(pixels, axis=0), np.nanmax(pixels, axis=0)
    used = QRectF(QPointF(*low), QPointF(*high))
    assert frame.rect.contains(used)
    assert max(used.width() / frame.rect.width(), used.height() / frame.rect.height()) > 0.8
    assert frame.pixels(frame.position(low)) == pytest.approx(low)


def test_a_3d_view_holds_still_while_its_space_is_kept():
    figure = figure_in("score-surface", 1, "surface")
    later = replace(figure, marks=[*figure.marks, Arrow(np.array([[0, 0, 0], [0, 0, 2]]), "ink")])
    first, held, fresh = (
        figures.frame_for(each, "surface", View(), ROOM, DESK).scale
        for each in (figure, later, replace(later, volume=replace(figure.volume)))
    )
    assert first == held > fresh


@pytest.mark.parametrize(("low", "high"), [(-1, 1), (1e9, 1e9 + 0.01), (0, 3e-20), (-4e20, 9e20)])
def test_ticks_lie_in_range_and_read_differently(low, high):
    values, texts = zip(*ticks(low, high, 8, log=False), strict=True)
    assert len(set(texts)) == len(texts) > 2
    assert low <= min(values) < max(values) <= high


def test_a_line_from_far_away_is_cut_to_the_room():
    line = np.array([[-1e9, 50], [1e9, 50], [np.nan, np.nan], [-9, -9], [-1, -5]])
    assert clipped(line, ROOM).T.round(3).tolist() == [[0, 50, 500, 50]]


@pytest.mark.parametrize("size", [1e-20, 1, 1e20])
@pytest.mark.parametrize("name", LABS)
def test_every_view_paints_at_any_size_of_numbers(name, size):
    points = generate("moons", 20, 0.5, 0.25)
    scene = Scene(lab_name=name).with_points(points.changed(slice(None), xy=points.xy * size))
    scene = scene.with_view(layers={name: tuple(scene.lab.layers)})
    context = replace(scene.draw_context(hover=0), panels=tuple(scene.lab.panels))
    report = Engine().report(scene, context, dragging=True)[0]
    canvas = figures.on_canvas(report.figures["canvas"], scene)
    for figure in (canvas, *(report.figures[key] for key in context.panels)):
        assert painted(figure)[1][40:].max() > 0.3
        painted(figure, Theme(dark=True, large=True), QRectF(0, 0, 60, 50))
