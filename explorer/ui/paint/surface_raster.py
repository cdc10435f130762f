"""A height field's coloured pixels, drawn in strips so that a large image can take its time."""

import itertools
import math
from functools import cache

import numpy as np
from pyqtgraph.functions import ndarray_to_qimage
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from explorer.core.figures import HeightField
from explorer.core.figures_3d import Sheet
from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.height_field import PixelGrid, Profiles, SeenPixels
from explorer.ui.paint.primitives import corners_of, pack_colours
from explorer.ui.theme import Theme

STRIP_PIXELS = 250_000  # this many take about a third of a frame

_LIGHT_STEPS = 128
_MAX_LIGHT = 1.1
_OUTLINE_PADDING = 2  # pixels


class SurfaceRaster:
    """It covers `rect`, with `ratio` of its own pixels to each of the camera's."""

    def __init__(
        self, mark: HeightField, camera: Camera, theme: Theme, rect: QRectF, ratio: float
    ) -> None:
        self._mark = mark
        self._camera = camera
        self._theme = theme
        self._grid = pixel_grid(rect, ratio, camera)
        self._plane = plane_facing_eye(mark, camera)
        width = len(self._grid.across)
        height = len(self._grid.up)
        self._beyond = np.zeros((height, width), np.uint32)
        self._before = np.zeros((height, width), np.uint32)
        self._strips = np.array_split(np.arange(width), math.ceil(width * height / STRIP_PIXELS))

    @property
    def is_finished(self) -> bool:
        return not self._strips

    def draw_strip(self) -> Profiles:
        """Colours the next strip of columns, and returns the surface under them."""
        columns = self._strips.pop()
        grid = self._grid._replace(across=self._grid.across[columns])
        profiles = Profiles.of(self._mark, self._camera.axes, grid)
        pixels = profiles.seen_pixels()
        colours = _colours(self._mark, profiles, pixels, self._theme)
        height, width = self._beyond.shape
        places = (height - 1 - pixels.rows) * width + pixels.columns + columns[0]
        if self._plane is not None:
            before = np.where(profiles.plane_values(pixels, self._plane) >= 0, colours, 0)
            self._before.ravel()[places] = before
            if self._mark.opacity < 1:  # a solid one is left whole, or its cut would show a seam
                colours -= before
        self._beyond.ravel()[places] = colours
        return profiles

    def images(self) -> tuple[QImage, QImage | None]:
        """What goes under the field's plane, and what goes over it if there is one."""
        before = None if self._plane is None else _image_of(self._before)
        return _image_of(self._beyond), before


def plane_facing_eye(mark: HeightField, camera: Camera) -> Floats | None:
    """The field's plane as (a, b, c, d), with a·x + b·y + c·z + d above 0 on the eye's side."""
    if isinstance(mark, Sheet) and mark.plane is not None:
        plane = mark.plane
    elif mark.plane_height is not None:
        plane = np.array([0, 0, 1, -mark.plane_height])
    else:
        return None
    plane = plane / (math.hypot(*plane[:3]) or 1.0)
    return plane if plane[:3] @ camera.towards_eye >= 0 else -plane


def covered_rect(mark: HeightField, camera: Camera) -> QRectF:
    """The whole pixels of the view that the field's box reaches. It is never empty."""
    corners = camera.pixels(np.array(list(itertools.product(*mark.positions.T))))
    view_low, view_high = corners_of(camera.rect)
    low = np.floor((corners.min(axis=0) - _OUTLINE_PADDING).clip(view_low, view_high))
    high = np.ceil((corners.max(axis=0) + _OUTLINE_PADDING).clip(view_low, view_high))
    return QRectF(*low, *np.maximum(high - low, 1))


def pixel_grid(rect: QRectF, ratio: float, camera: Camera) -> PixelGrid:
    def middles(start: float, length: float) -> Floats:
        count = max(int(length * ratio), 2)
        return start + (np.arange(count) + 0.5) * length / count

    origin_x, origin_y = camera.pixels(np.zeros(3))
    scale_x, scale_y = camera.scales
    across = middles(rect.left() - origin_x, rect.width()) / scale_x
    return PixelGrid(across, middles(origin_y - rect.bottom(), rect.height()) / scale_y)


def _image_of(colours: Indices) -> QImage:
    unblended = ndarray_to_qimage(colours, QImage.Format.Format_ARGB32)
    return unblended.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _colours(mark: HeightField, profiles: Profiles, pixels: SeenPixels, theme: Theme) -> Indices:
    """Each pixel's colour, as 0xAARRGGBB."""
    floor, ceiling = mark.positions[:, 2].tolist()
    share = (pixels.height - floor) / (ceiling - floor or 1.0)
    levelled = (share < 0) | (share > 1)
    light = np.where(levelled, 1, pixels.light)
    if isinstance(mark, Sheet) and mark.plane is not None:
        share = (profiles.plane_values(pixels, mark.plane).clip(-1, 1) + 1) / 2
    levels = (share * len(mark.shades)).astype(np.intp)
    shades = mark.shades.astype(np.intp).take(levels, mode="clip")
    if np.ndim(mark.shade_offsets):
        offsets = np.asarray(mark.shade_offsets)
        last_nodes = np.array(offsets.shape[::-1])[:, None] - 1
        nodes = (profiles.floor_positions(pixels) + 1) * (last_nodes / 2) + 0.5
        columns, rows = nodes.astype(np.intp)
        shades += offsets.take(rows * offsets.shape[1] + columns, mode="clip")

    light_steps = (light * ((_LIGHT_STEPS - 1) / _MAX_LIGHT)).astype(np.intp)
    colours = _lit_ramp(theme, mark.role).take(shades * _LIGHT_STEPS + light_steps, mode="clip")
    alpha = (pixels.coverage * (255 * mark.opacity)).astype(np.uint32)
    if isinstance(mark, Sheet):
        alpha[levelled] = 0
    return colours | alpha << 24


@cache
def _lit_ramp(theme: Theme, role: Role) -> Indices:
    """Each shade in each strength of light, with no alpha."""
    lights = np.linspace(0, _MAX_LIGHT, _LIGHT_STEPS)
    colours = theme.ramp(role)[:, None] * lights[:, None]
    return pack_colours(colours.reshape(-1, 3), opacity=0)
