"""Paints figures into images, for tests to look at."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from explorer.core.bounds import Bounds
from explorer.core.view import View
from explorer.ui.paint.figure import paint_figure
from explorer.ui.paint.layout import lay_out_figure, transform_for
from explorer.ui.theme import Theme
from explorer.worker.engine import Engine
from tests.released_lessons import released_step

ROOM = QRectF(0, 0, 500, 400)
BOX = Bounds(-5, 5, -4, 4)
DESK = Theme()
LARGE = Theme(large=True)


def painted(figure, theme=DESK, room=ROOM, view=None, points=None):
    """The figure's layout, and how dark each pixel is from 0 to 1."""
    image = QImage(room.size().toSize(), QImage.Format.Format_RGB32)
    image.fill(theme.colour("paper"))
    transform = transform_for(figure, "view", view or View(), room, theme)
    layout = lay_out_figure(figure, transform, room, theme)
    with QPainter(image) as painter:
        paint_figure(painter, layout, points)
    colours = np.array(image.constBits()).reshape(image.height(), image.width(), 4)
    return layout, 1 - colours[..., :3].min(axis=2) / 255


def figure_in(name, number, view):
    scene = released_step(name, number).scene
    return Engine().report(scene, scene.draw_context(), dragging=True)[0].figures[view]


def written(monkeypatch, module):
    """Records each text that the module writes, with its size."""
    calls = []
    monkeypatch.setattr(module, "draw_text", lambda *given, **_: calls.append((given[1], given[4])))
    return calls
