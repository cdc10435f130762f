"""The axes of a 3-D plot: a grid on the floor and far walls, and values on the near edges."""

import math
import sys
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF, QTransform

from explorer.core import formatting
from explorer.core.figures import BoxAxes, segments_between
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.plain_text import draw_text, elided, text_width
from explorer.ui.paint.primitives import corners_of
from explorer.ui.paint.strokes import draw_line
from explorer.ui.paint.ticks import choose_ticks
from explorer.ui.theme import Theme

_Rows = tuple[tuple[float, ...], ...]  # an array, as a key

_X, _Y, _Z = range(3)
_TICK_LENGTH = 4  # pixels
_TEXT_GAP = 3  # pixels
# In text sizes. The spacing is that of an axis seen square on, so ticks stay put in an orbit.
_FLOOR_TICK_SPACING = 4.0
_HEIGHT_TICK_SPACING = 2.8
_MIN_AXIS_LENGTH = 2.0  # an axis that points at the eye has no room for values
_MAX_TICKS = 8
_MAX_NAME_LENGTH = 1.3  # in lengths of its edge
_MIN_SLIDING_SLOPE = 0.15  # a sine: along a flatter axis, a name would have to slide too far
_NAME_SLIDES = np.array(sorted(range(-16, 17, 2), key=abs))[:, None]  # in text sizes
_PLAIN_SIZES = (1e-2, 1e4)  # values beyond these would be too wide, so they share a power of ten
_GRID_OPACITY = 0.7
_TIE_BREAK = 1e-6  # of two edges equally low on the screen, the nearer wins, and then the left


class PlacedText(NamedTuple):
    text: str
    rect: QRectF  # before it is turned about its middle
    degrees: float = 0.0
    is_name: bool = False

    def overlaps(self, other: "PlacedText") -> bool:
        if not (self.degrees or other.degrees):
            return self.rect.intersects(other.rect)
        apart = self.rect.center() - other.rect.center()
        if 2 * math.hypot(apart.x(), apart.y()) > self._diagonal() + other._diagonal():
            return False
        return self.outline().intersects(other.outline())

    def _diagonal(self) -> float:
        return math.hypot(self.rect.width(), self.rect.height())

    def outline(self) -> QPolygonF:
        middle = self.rect.center()
        turn = QTransform().translate(middle.x(), middle.y()).rotate(self.degrees)
        return turn.map(QPolygonF(self.rect.translated(-middle)))


def _common_exponent(low: float, high: float) -> int:
    """The power of ten, a multiple of 3, in which an axis's values are counted."""
    size = max(abs(low), abs(high))
    smallest, largest = _PLAIN_SIZES
    if smallest <= size < largest or not sys.float_info.min < size < math.inf:
        return 0
    return 3 * math.floor(math.log10(size) / 3)


def lay_out_box(box: BoxAxes, camera: Camera, theme: Theme) -> "BoxAxesLayout":
    """It is kept through a drag, in which each report brings a new but equal box."""
    corners = tuple(map(tuple, box.positions.tolist()))
    ranges = tuple(map(tuple, box.ranges.tolist()))
    return _layout_of(corners, ranges, tuple(box.names), camera, theme)


@lru_cache(maxsize=3)  # one for each panel
def _layout_of(
    corners: _Rows, ranges: _Rows, names: tuple[str, ...], camera: Camera, theme: Theme
) -> "BoxAxesLayout":
    box = BoxAxes(np.array(corners), "frame", ranges=np.array(ranges), names=names)
    return BoxAxesLayout(box, camera, theme)


class BoxAxesLayout:
    """Where one box's lines and texts go, for one camera."""

    def __init__(self, box: BoxAxes, camera: Camera, theme: Theme) -> None:
        self._box = box
        self._camera = camera
        self._theme = theme
        self._size = theme.small_text_size
        first_angles = camera.volume.cameras.get("start", camera.angles)
        self._first_scales = replace(camera, fitted=first_angles).scales
        self._exponents = [_common_exponent(*ends) for ends in box.ranges]
        self._ticks = [self._ticks_along(axis) for axis in (_X, _Y, _Z)]
        self._edge_lines: list[Floats] = []  # each has shape (2, 2), in pixels
        self.texts: list[PlacedText] = []
        for axis in (_Z, _X, _Y):  # the first has its way where values collide
            self._lay_out_axis(axis)
        self._grid_pixels = camera.pixels(self._grid())

    def paint_lines(self, painter: QPainter) -> None:
        """These lie behind the plot's marks."""
        rect = self._camera.rect
        draw_line(painter, self._grid_pixels, rect, self._theme.colour("edge", _GRID_OPACITY), 1)
        starts, ends = np.reshape(self._edge_lines, (-1, 2, 2)).swapaxes(0, 1)
        draw_line(painter, segments_between(starts, ends), rect, self._theme.colour("frame"), 1)

    def paint_texts(self, painter: QPainter) -> None:
        for text, rect, degrees, is_name in self.texts:
            colour = self._theme.colour("ink" if is_name else "muted")
            painter.save()
            painter.translate(rect.center().toPoint())
            painter.rotate(degrees)
            draw_text(painter, text, (0, 0), colour, self._size, align="centre")
            painter.restore()

    def _ticks_along(self, axis: int) -> dict[float, str]:
        """Their texts, by coordinate in the figure."""
        start, end = self._box.positions[:, axis]
        low, high = self._box.ranges[axis] / 10.0 ** self._exponents[axis]
        if not 0 < high - low < math.inf:
            return {}
        spacing = _HEIGHT_TICK_SPACING if axis == _Z else _FLOOR_TICK_SPACING
        scale_across, scale_up = self._first_scales
        scale = scale_up if axis == _Z else scale_across
        room = (end - start) * scale / (spacing * self._size)
        ticks = choose_ticks(low, high, min(room, _MAX_TICKS), log=False)
        return {start + (value - low) / (high - low) * (end - start): text for value, text in ticks}

    def _grid(self) -> Floats:
        """The outlines of the floor and the two far walls, and a line across them at each tick."""
        low, high = self._box.positions
        far_corner = np.where(self._camera.towards_eye > 0, low, high)
        far_corner[_Z] = low[_Z]
        lines = []
        for axis in (_X, _Y, _Z):
            places = [low[axis], *self._ticks[axis], high[axis]]
            for along in {_X, _Y, _Z} - {axis}:
                ends = np.tile(far_corner, (2, len(places), 1))
                ends[:, :, axis] = places
                ends[:, :, along] = self._box.positions[:, along, None]
                lines.append(segments_between(*ends))
        return np.concatenate(lines)

    def _edge(self, axis: int) -> tuple[Floats, Floats]:
        """The (2, 3) ends of the edge that shows an axis's values, and the way out on the screen.

        That is the leftmost upright edge, or the lower of the floor's two.
        """
        low, high = self._box.positions
        right, down, eye = self._camera.axes
        if axis == _Z:
            corner = np.where(right + _TIE_BREAK * eye > 0, low, high)
        else:
            corner = np.where(down + _TIE_BREAK * (eye - _TIE_BREAK * right) > 0, high, low)
            corner[_Z] = low[_Z]
        ends = np.array([corner, corner])
        ends[:, axis] = self._box.positions[:, axis]

        start, end = self._camera.pixels(ends)
        along_x, along_y = (end - start) / (np.hypot(*(end - start)) or 1.0)
        outwards = np.array([-along_y, along_x])
        if outwards @ (start - self._camera.pixels((low + high) / 2)) < 0:
            outwards = -outwards
        return ends, outwards

    def _lay_out_axis(self, axis: int) -> None:
        ends, outwards = self._edge(axis)
        edge = self._camera.pixels(ends)
        length = float(np.hypot(*(edge[1] - edge[0])))
        if length < _MIN_AXIS_LENGTH * self._size:
            return
        self._edge_lines.append(edge)
        depth = 0.0  # how far out from the ticks their values reach
        for place, text in self._ticks[axis].items():
            position = ends[0].copy()
            position[axis] = place
            foot = self._camera.pixels(position)
            self._edge_lines.append(np.array([foot, foot + _TICK_LENGTH * outwards]))
            size = np.array([text_width(text, self._size), self._size])
            extent = size @ np.abs(outwards)
            depth = max(depth, extent)
            self._add_value(text, foot, foot + (_TICK_LENGTH + _TEXT_GAP + extent / 2) * outwards)
        if axis == _Z:
            name = self._name(axis, self._camera.rect.width() / 2)
            # It ends over the axis, since the surface may rise just to the right.
            offset = [text_width(name, self._size) / 2, 1.2 * self._size]
            self._add_name(name, edge[1], edge[1] - offset, degrees=0.0)
            return
        name = self._name(axis, _MAX_NAME_LENGTH * length)
        distance = _TICK_LENGTH + 2 * _TEXT_GAP + depth + self._size / 2
        across, down = edge[1] - edge[0]
        degrees = (math.degrees(math.atan2(down, across)) + 90 + _TIE_BREAK) % 180 - 90
        foot = edge.mean(axis=0)
        self._add_name(name, foot, foot + distance * outwards, degrees)

    def _name(self, axis: int, max_width: float) -> str:
        """A long name is cut short, but never its power of ten."""
        exponent = self._exponents[axis]
        factor = f" (×{formatting.power_of_ten(exponent)})" if exponent else ""
        room = max_width - text_width(factor, self._size)
        return elided(self._box.names[axis], self._size, room) + factor

    def _add_value(self, text: str, foot: Floats, middle: Floats) -> None:
        """One that would be cut off is moved in, if its tick is in view. None touches another."""
        if not self._camera.rect.contains(QPointF(*foot)):
            return
        half = np.array([text_width(text, self._size), self._size]) / 2
        low, high = corners_of(self._camera.rect)
        rect = self._text_rect(text, middle.clip(low + half, high - half))
        padded = PlacedText(text, rect.adjusted(-_TEXT_GAP, 0, _TEXT_GAP, 0))
        if not any(map(padded.overlaps, self.texts)):
            self.texts.append(PlacedText(text, rect))

    def _add_name(self, text: str, foot: Floats, middle: Floats, degrees: float) -> None:
        """One that would be cut off is moved in, if its foot on the axis is in view."""
        if not self._camera.rect.contains(QPointF(*foot)):
            return
        along = np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])
        direction = np.abs(along)
        half = (text_width(text, self._size) * direction + self._size * direction[::-1]) / 2
        low, high = corners_of(self._camera.rect)
        overhang = middle[1] + half[1] - high[1]
        if overhang > 0 and direction[1] > _MIN_SLIDING_SLOPE:
            # Moving it straight up would put it on its own values, so it slides up its axis.
            middle = middle - overhang * along / along[1]
        # In a low pane it is pushed onto its values, and then looks for a place to their side.
        names = [
            PlacedText(text, self._text_rect(text, place), degrees, is_name=True)
            for place in (middle + self._size * _NAME_SLIDES * along).clip(low + half, high - half)
        ]
        name = next((each for each in names if not any(map(each.overlaps, self.texts))), names[0])
        self.texts = [other for other in self.texts if other.is_name or not name.overlaps(other)]
        self.texts.append(name)

    def _text_rect(self, text: str, middle: Floats) -> QRectF:
        rect = QRectF(0, 0, text_width(text, self._size), self._size)
        rect.moveCenter(QPointF(*middle))
        return rect
