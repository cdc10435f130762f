"""How a 3-D figure is fitted into its view."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF

from explorer.core.figures import Arrow, Polygons
from explorer.core.view import View
from explorer.ui.paint.layout import transform_for
from tests.ui.paint.painting import DESK, ROOM, figure_in


@pytest.mark.parametrize("camera", ["start", "edge-on", "above", (200.0, -40.0)])
@pytest.mark.parametrize("room", [QRectF(0, 0, 900, 260), QRectF(0, 0, 360, 600)])
def test_a_3d_view_fills_its_room_and_stays_inside(room, camera):
    figure = figure_in("score-surface", 1, "surface")
    transform = transform_for(figure, "surface", View(camera=camera), room, DESK)
    solid = [m.positions for m in figure.marks if isinstance(m, Polygons) or m.role == "frame"]
    pixels = transform.pixels(np.vstack([at.reshape(-1, 3) for at in solid]))
    low, high = np.nanmin(pixels, axis=0), np.nanmax(pixels, axis=0)
    used = QRectF(QPointF(*low), QPointF(*high))
    assert transform.rect.contains(used)
    assert max(used.width() / transform.rect.width(), used.height() / transform.rect.height()) > 0.8
    assert transform.pixels(transform.position(low)) == pytest.approx(low)


def test_a_3d_view_holds_still_while_its_space_is_kept():
    figure = figure_in("score-surface", 1, "surface")
    later = replace(figure, marks=[*figure.marks, Arrow(np.array([[0, 0, 0], [0, 0, 2]]), "ink")])
    first, held, fresh = (
        transform_for(each, "surface", View(), ROOM, DESK).scale
        for each in (figure, later, replace(later, volume=replace(figure.volume)))
    )
    assert first == held > fresh
