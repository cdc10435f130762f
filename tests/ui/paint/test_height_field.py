"""Surfaces against brute-force ray casting, and what they hide."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from explorer.core.bounds import Bounds
from explorer.core.figures import Curve, Dots, Figure, HeightField, Volume
from explorer.core.figures_3d import Sheet
from explorer.labs.common.surface_plot import SurfacePlot
from explorer.ui.paint import surface_raster
from explorer.ui.paint.box_axes import BoxAxesLayout
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.height_field import PixelGrid, Profiles
from explorer.ui.paint.surface import surface_image
from tests.ui.paint.painting import DESK, ROOM, painted

pytestmark = pytest.mark.usefixtures("qapp")

TOP = 0.55
ANGLES = [(-62, 26), (-90, 3), (0, 45), (135, 10), (200, -35), (-90, 90), (17, -80)]


def hills(x, y):
    """The tallest leaves the box."""
    tall = 0.8 * np.exp(-8 * ((x - 0.3) ** 2 + y**2))
    return tall - 0.5 * np.exp(-10 * ((x + 0.4) ** 2 + (y + 0.3) ** 2)) + 0.1 * x * y


FIELD = HeightField(
    np.outer([-1, 1], [1, 1, TOP]),
    "mine",
    heights=hills(*np.meshgrid(np.linspace(-1, 1, 121), np.linspace(-1, 1, 101))),
    shades=np.zeros(8, int),
)


def camera_at(angles, radius=1.6):
    return Camera(ROOM, Volume(np.zeros(3), radius, {}), angles)


def first_hits(starts, direction):
    """Where rays first pass through the true surface, by small steps. NaN if they never do."""
    rays = starts[:, None] + np.linspace(0, 4, 1500)[:, None] * direction
    x, y, z = np.moveaxis(rays, -1, 0)
    over_floor = np.maximum(abs(x), abs(y)) <= 1
    above = z > hills(x, y).clip(-TOP, TOP)
    passes = (above[:, 1:] != above[:, :-1]) & over_floor[:, 1:] & over_floor[:, :-1]
    hits = rays[np.arange(len(rays)), passes.argmax(axis=1)]
    return np.where(passes.any(axis=1)[:, None], hits, np.nan)


@pytest.mark.parametrize("reach", [1.5, 0.3])
@pytest.mark.parametrize("angles", ANGLES)
def test_each_pixel_sees_what_its_ray_hits_first(angles, reach):
    right, down, eye = axes = camera_at(angles).axes
    grid = PixelGrid(np.linspace(-reach, reach, 36), np.linspace(-reach, reach, 30))
    profiles = Profiles.of(FIELD, axes, grid)
    pixels = profiles.seen_pixels()
    seen = np.full((36, 30, 3), np.nan)
    positions = np.column_stack([*profiles.floor_positions(pixels), pixels.height.clip(-TOP, TOP)])
    solid = pixels.coverage >= 0.5
    seen[pixels.columns[solid], pixels.rows[solid]] = positions[solid]

    starts = grid.across[:, None, None] * right - grid.up[:, None] * down + 2 * eye
    expected = first_hits(starts.reshape(-1, 3), -eye)
    agree = np.isclose(seen.reshape(-1, 3), expected, atol=0.015, equal_nan=True).all(axis=1)
    assert np.isfinite(expected[:, 0]).sum() > 60
    assert (~agree).sum() <= 5  # rays that graze an outline


@pytest.mark.parametrize("angles", ANGLES)
def test_a_position_is_hidden_when_its_ray_to_the_eye_is_blocked(angles):
    axes = camera_at(angles).axes
    fine = np.linspace(-2, 2, 600)
    profiles = Profiles.of(FIELD, axes, PixelGrid(fine, fine))
    x, y, z = np.random.default_rng(0).uniform(-1, 1, (3, 400))
    on_surface = np.column_stack([x, y, hills(x, y).clip(-TOP, TOP)])
    for positions in (np.column_stack([1.2 * x, 1.2 * y, 0.7 * z]), on_surface):
        blocked = np.isfinite(first_hits(positions + 0.005 * axes[2], axes[2])[:, 0])
        assert (profiles.hides(positions) == blocked).mean() > 0.93
        assert (profiles.hides(positions) & ~blocked).sum() <= 2


def image_for(mark, camera):
    device = QImage(8, 8, QImage.Format.Format_RGB32)
    with QPainter(device) as painter:
        return surface_image(painter, mark, camera, DESK)


def test_an_image_is_kept_until_the_surface_or_the_camera_changes():
    first = image_for(FIELD, camera_at((10, 20)))
    assert image_for(replace(FIELD, heights=FIELD.heights.copy()), camera_at((10, 20))) is first
    assert image_for(replace(FIELD, heights=-FIELD.heights), camera_at((10, 20))) is not first
    assert image_for(FIELD, camera_at((11, 20))) is not first


def test_a_zoomed_surface_is_drawn_only_where_it_is_in_view():
    assert image_for(FIELD, camera_at((10, 20), radius=0.02)).whole.size() == ROOM.size().toSize()


@pytest.mark.parametrize("opacity", [1.0, 0.6])
def test_a_hill_hides_or_dims_the_middle_of_a_line_and_a_dot_behind_it(opacity):
    plot = SurfacePlot(Bounds(-1, 1, -1, 1), -TOP, TOP)
    line = Curve(np.array([[-0.9, 0.9, 0.3], [0.95, 0.9, 0.3]]), "ink")
    dots = Dots(np.array([[0.3, 0.9, 0.2], [0.3, -0.9, 0.4]]), "ink")
    figure = plot.figure([replace(FIELD, opacity=opacity)], "xyz", camera=(-90.0, 0.0))
    figure = replace(figure, marks=figure.marks[1:])  # a grid line could lie behind a probe
    layout, bare = painted(figure)
    _, darkness = painted(replace(figure, marks=[*figure.marks, line, dots]))
    probes = np.array([[0.3, 0.9, 0.3], dots.positions[0], line.positions[0], dots.positions[1]])
    columns, rows = layout.transform.pixels(probes + np.array([0.01, 0, 0])).astype(int).T
    assert (darkness[rows[2:], columns[2:]] > 0.85).all()
    behind = (darkness - bare)[rows[:2], columns[:2]]
    assert behind == pytest.approx([0.88 * (1 - opacity)] * 2, abs=0.03)


@pytest.mark.parametrize("azimuth", range(20, 360, 45))
def test_all_three_axes_have_values_in_view_and_the_floor_s_are_on_the_near_side(azimuth):
    figure = SurfacePlot(Bounds(10, 20, 300, 400), 2e6, 8e6).figure([], ["a", "b", "c"])
    camera = Camera(QRectF(0, 0, 480, 420), figure.volume, (azimuth, 25), margin=18)
    texts = BoxAxesLayout(figure.marks[0], camera, DESK).texts
    assert [text.text for text in texts if text.is_name] == ["c (×10⁶)", "a", "b"]
    values = {float(text.text): text.rect for text in texts if not text.is_name}
    assert all(camera.rect.contains(rect) for rect in values.values())
    for low, high in [(2, 8), (10, 20), (300, 400)]:
        assert sum(low <= value <= high for value in values) >= 2
    floor_y = camera.pixels(np.array([0, 0, -TOP]))[1]
    for name in [text for text in texts if text.is_name][1:]:
        assert name.rect.center().y() > floor_y


@pytest.mark.parametrize("azimuth", [-160, -135, -110, -70, -45, -20])
def test_edge_on_the_floor_s_axes_lie_side_by_side(azimuth):
    figure = SurfacePlot(Bounds(0, 1, 0, 1), 0, 1).figure([], ["a", "b", "c"])
    camera = Camera(QRectF(0, 0, 480, 420), figure.volume, (azimuth, 0), margin=18)
    _, a, b = (text for text in BoxAxesLayout(figure.marks[0], camera, DESK).texts if text.is_name)
    assert abs(a.rect.center().x() - b.rect.center().x()) > 100


@pytest.mark.parametrize("height", [160, 240, 420])
def test_long_names_keep_their_power_of_ten_and_cover_no_value(height):
    figure = SurfacePlot(Bounds(-4e5, 4e5, 0, 1), 0, 1).figure([], ["long " * 20, "b", "c"])
    camera = Camera(QRectF(0, 0, 420, height), figure.volume, (-72, 40), margin=18)
    texts = BoxAxesLayout(figure.marks[0], camera, DESK).texts
    assert sum(text.text.endswith("… (×10³)") for text in texts) == 1
    assert not any(first.overlaps(second) for first, second in combinations(texts, 2))


@pytest.mark.parametrize("height", [170, 200, 230])
def test_in_a_low_pane_the_front_axis_keeps_values_beside_its_name(height):
    names = ["w₁ + 4.33×10⁻⁴ × w₀", "b", "c"]
    figure = SurfacePlot(Bounds(20, 280, 0, 1), 0, 1).figure([], names)
    camera = Camera(QRectF(0, 0, 480, height), figure.volume, (-72, 30), margin=18)
    texts = BoxAxesLayout(figure.marks[0], camera, DESK).texts
    assert sum(float(text.text) > 1 for text in texts if not text.is_name) >= 2


def test_a_sheet_keeps_to_its_outline_and_box_and_is_parted_by_its_tilted_plane():
    diamond = np.array([[1, 1, 0.8], [1, -1, 0.8], [-1, 1, 0.8], [-1, -1, 0.8]])
    plane = np.array([0.5, 0, -1, 0.1])
    sheet = Sheet(**vars(FIELD) | {"opacity": 0.5}, outline=diamond, plane=plane)
    camera = camera_at((-90, 90))
    image = image_for(sheet, camera)
    x, y = np.random.default_rng(0).uniform(-1, 1, (2, 300))
    positions = np.column_stack([x, y, hills(x, y)])
    pixels = (camera.pixels(positions) - image.rect.topLeft().toTuple()).astype(int).tolist()
    beyond, before = (
        np.array([part.pixelColor(*pixel).alpha() > 0 for pixel in pixels])
        for part in (image.whole, image.before_plane)
    )
    inside = np.minimum(0.8 - abs(x) - abs(y), TOP - positions[:, 2])
    over = positions[:, 2] - 0.5 * x - 0.1
    clear = (abs(inside) > 0.03) & (abs(over) > 0.03)
    assert np.array_equal(before[clear], ((inside > 0) & (over > 0))[clear])
    assert np.array_equal(beyond[clear], ((inside > 0) & (over < 0))[clear])


def test_strips_join_up_as_one_image(monkeypatch):
    camera = camera_at((-62, 26))
    images = []
    for strip_pixels in (10**7, 5000):
        monkeypatch.setattr(surface_raster, "STRIP_PIXELS", strip_pixels)
        raster = surface_raster.SurfaceRaster(FIELD, camera, DESK, ROOM, 1.0)
        while not raster.is_finished:
            raster.draw_strip()
        images.append(raster.images()[0])
    assert images[0] == images[1]


def test_a_surface_is_painted_with_an_opaque_brush_which_a_pdf_would_apply_to_it():
    class Recorder(QPainter):
        def drawImage(self, *arguments):
            self.brush_opacity = self.brush().color().alphaF()

    image = image_for(FIELD, camera_at((10, 20)))
    device = QImage(8, 8, QImage.Format.Format_RGB32)
    with Recorder(device) as painter:
        painter.setBrush(DESK.colour("ink", 0.04))
        image.paint(painter, image.whole)
        assert painter.brush_opacity == 1


def test_a_boundary_behind_a_solid_surface_shows_through_as_dashes():
    under_the_hill = np.linspace([0.0, 0, -0.1], [0.6, 0, -0.1], 60)
    volume = Volume(np.zeros(3), 1.6, {"start": (-90, 60)})
    _, bare = painted(Figure(marks=[FIELD], volume=volume))
    inked = {}
    for role in ("boundary", "fit"):
        layout, dark = painted(Figure(marks=[FIELD, Curve(under_the_hill, role)], volume=volume))
        columns, rows = layout.transform.pixels(under_the_hill).astype(int).T
        inked[role] = np.mean(dark[rows, columns] != bare[rows, columns])
    assert inked["fit"] == 0
    assert 0.3 < inked["boundary"] < 0.9
