"""How a 3-D figure is fitted into its view."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from explorer.core.figures import Volume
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
    squat = Volume(CENTRE, 1.0, {}, height_share=0.5)
    assert Camera(QRectF(0, 0, 900, 200), squat, (0, 0)).scale == 200
    assert Camera(QRectF(0, 0, 200, 900), squat, (0, 0)).scale == 100
