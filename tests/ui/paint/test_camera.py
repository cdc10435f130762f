"""How a 3-D figure is fitted into its view."""

from itertools import product

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from explorer.core.bounds import Bounds
from explorer.core.figures import Volume
from explorer.labs.common.surface_plot import SurfacePlot
from explorer.ui.paint.camera import Camera

CENTRE = np.array([3.0, -2.0, 7.0])


@pytest.mark.parametrize("angles", [(-62, 22), (-90, 0), (-90, 90), (200, -40)])
@pytest.mark.parametrize("room", [QRectF(0, 0, 900, 260), QRectF(10, 20, 260, 600)])
def test_the_volume_just_fits_from_every_side(room, angles):
    camera = Camera(room, Volume(CENTRE, 4.0, {}), angles, margin=10)
    middle = np.array(room.center().toTuple())
    assert camera.pixels(CENTRE) == pytest.approx(middle)
    outline = camera.pixels(CENTRE + 4 * camera.screen_axes)
    assert outline - middle == pytest.approx(120 * np.eye(2))
    assert camera.pixels(camera.position(outline[0])) == pytest.approx(outline[0])


def test_a_squat_figure_is_larger_in_a_wide_view():
    squat = Volume(CENTRE, 1.0, {}, height_shares=(0.5, 0.8))
    assert Camera(QRectF(0, 0, 900, 200), squat, (0, 0)).scale == 200
    assert Camera(QRectF(0, 0, 200, 900), squat, (0, 0)).scale == 100
    assert Camera(QRectF(0, 0, 900, 200), squat, (0, 90)).scale == 125


@pytest.mark.parametrize("room", [QRectF(0, 0, 620, 260), QRectF(0, 0, 400, 600)])
def test_a_box_fills_its_view_and_keeps_every_corner_in_sight(room):
    plot = SurfacePlot(Bounds(0, 1, 0, 1), 0, 1)
    volume = plot.figure([], "xyz").volume
    corners = np.array(list(product(*plot.box.T)))
    for angles in product(range(0, 90, 15), range(-90, 91, 10)):
        pixels = Camera(room, volume, angles, margin=18).pixels(corners)
        assert all(room.contains(x, y) for x, y in pixels.tolist())
    first = Camera(room, volume, volume.cameras["start"], margin=18).pixels(corners)
    assert np.ptp(first, axis=0).prod() > 0.4 * room.width() * room.height()
