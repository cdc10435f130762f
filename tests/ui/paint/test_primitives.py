"""Arrays reach Qt unchanged through pyqtgraph's private `PrimitiveArray`."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from explorer.ui.paint.primitives import draw_polygon, draw_segments, draw_sprites, pack_colours

# The scratch memory must grow, and then not draw what is left over in it.
COUNTS = (3, 2000, 1)


def blank_image():
    image = QImage(120, 90, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    return image


def test_segments_match_lines_drawn_one_by_one():
    random = np.random.default_rng(0)
    for count in COUNTS:
        segments = random.uniform(0, 90, (4, count))
        together = blank_image()
        with QPainter(together) as painter:
            draw_segments(painter, segments)
        singly = blank_image()
        with QPainter(singly) as painter:
            for segment in segments.T.tolist():
                painter.drawLine(QLineF(*segment))
        assert together == singly != blank_image()


def test_sprites_match_squares_filled_one_by_one():
    colours = [QColor("red"), QColor("green"), QColor("blue")]
    sheet = QPixmap(18, 6)
    with QPainter(sheet) as painter:
        for index, colour in enumerate(colours):
            painter.fillRect(6 * index, 0, 6, 6, colour)
    random = np.random.default_rng(0)
    for count in COUNTS:
        sprites = random.integers(0, 3, count)
        centres = random.integers(0, 90, (count, 2))
        together = blank_image()
        with QPainter(together) as painter:
            draw_sprites(painter, sheet, sprites, centres)
        singly = blank_image()
        with QPainter(singly) as painter:
            for sprite, (x, y) in zip(sprites, centres.tolist(), strict=True):
                painter.fillRect(x - 3, y - 3, 6, 6, colours[sprite])
        assert together == singly != blank_image()


def test_a_polygon_matches_one_made_of_points():
    corners = np.array([[10.0, 5], [100, 30], [40, 80]])
    from_array = blank_image()
    with QPainter(from_array) as painter:
        draw_polygon(painter, corners)
    from_points = blank_image()
    with QPainter(from_points) as painter:
        painter.drawPolygon([QPointF(*corner) for corner in corners])
    assert from_array == from_points != blank_image()


def test_packed_colours_are_qts_own():
    packed = pack_colours(np.array([[10.0, 20, 30], [300, -4, 255]]), opacity=0.2)
    assert packed.tolist() == [QColor(10, 20, 30, 51).rgba(), QColor(255, 0, 255, 51).rgba()]
