"""A height field as a coloured image, and which parts of other marks lie behind it."""

import itertools
import math
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import TypeVar

import numpy as np
from pyqtgraph.functions import ndarray_to_qimage
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPaintEngine, QPainter

from explorer.core.figures import Curve, Dots, HeightField
from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.height_field import PixelGrid, Profiles, SeenPixels
from explorer.ui.paint.primitives import corners_of, pack_colours
from explorer.ui.theme import Theme

MarkT = TypeVar("MarkT", Curve, Dots)

_MAX_LIVE_PIXELS = 450_000  # a larger image is stretched, so that a frame stays quick
_VECTOR_PIXEL_RATIO = 3.0  # in SVG and PDF, which may be printed or enlarged
_LIGHT_STEPS = 128
_MAX_LIGHT = 1.1
_OUTLINE_PADDING = 2  # pixels

# Lines are cut into pieces of about this many pixels, each of which is hidden or not.
_PIECE_LENGTH = 3
_MAX_PIECES = 150  # to a segment, which may run far out of sight
# A dot counts as lying this far towards the eye, in pixels, so that a slope does not swallow it.
_DOT_LIFT = 6


@dataclass(frozen=True, eq=False)
class SurfaceImage:
    camera: Camera
    profiles: Profiles
    rect: QRectF
    whole: QImage
    before_plane: QImage | None  # the part on the eye's side of the field's level plane

    def paint(self, painter: QPainter, image: QImage) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self.rect, image)
        painter.restore()

    def split(self, mark: MarkT) -> tuple[MarkT, MarkT]:
        """The part of a mark that the surface hides, and the part that it does not."""
        if isinstance(mark, Dots):
            lift = self.camera.towards_eye * _DOT_LIFT / self.camera.scale
            hidden = self.profiles.hides(mark.positions + lift)[:, None]
            behind = np.where(hidden, mark.positions, np.nan)
            in_front = np.where(hidden, np.nan, mark.positions)
        else:
            behind, in_front = self._split_line(mark.positions)
        return replace(mark, positions=behind), replace(mark, positions=in_front)

    def _split_line(self, line: Floats) -> tuple[Floats, Floats]:
        if len(line) < 2:
            return line[:0], line
        moves = np.diff(line, axis=0, append=line[-1:])
        lengths = np.linalg.norm(moves, axis=1) * self.camera.scale
        has_length = np.isfinite(lengths)
        moves[~has_length] = 0
        counts = np.where(has_length, lengths / _PIECE_LENGTH, 0).clip(max=_MAX_PIECES)
        counts = counts.astype(int) + 1
        steps = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
        strides = (moves / counts[:, None]).repeat(counts, axis=0)
        vertices = line.repeat(counts, axis=0) + steps[:, None] * strides

        hidden = self.profiles.hides(vertices)
        # Of the new vertices, only those on either side of a change are worth keeping.
        after_change = hidden != np.roll(hidden, 1)
        kept = (steps == 0) | after_change | np.roll(after_change, -1)
        vertices = vertices[kept]
        hidden = hidden[kept]
        touches_hidden = hidden | np.roll(hidden, 1) | np.roll(hidden, -1)
        behind = np.where(touches_hidden[:, None], vertices, np.nan)
        return behind, np.where(hidden[:, None], np.nan, vertices)


@dataclass(frozen=True)
class _Request:
    """Two are equal if they give the same image. Each new report brings a new mark."""

    looks: tuple[object, ...]
    theme: Theme
    pixel_ratio: float
    max_pixels: float
    mark: HeightField = field(compare=False)
    camera: Camera = field(compare=False)


def surface_image(
    painter: QPainter, mark: HeightField, camera: Camera, theme: Theme
) -> SurfaceImage:
    """As sharp as the painter's device needs. It is kept while mark and camera look the same."""
    is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
    is_live = is_raster and not isinstance(painter.device(), QImage)
    pixel_ratio = painter.deviceTransform().m11() if is_raster else _VECTOR_PIXEL_RATIO
    arrays = [mark.positions, mark.heights, mark.shades, mark.shade_offsets, camera.volume.centre]
    looks = (
        *(np.asarray(array).tobytes() for array in arrays),
        (mark.role, mark.opacity, mark.plane_height),
        (camera.rect.getCoords(), tuple(camera.angles), camera.scale),
    )
    max_pixels = _MAX_LIVE_PIXELS if is_live else math.inf
    return _render(_Request(looks, theme, pixel_ratio, max_pixels, mark, camera))


@lru_cache(maxsize=3)  # one for each panel
def _render(request: _Request) -> SurfaceImage:
    mark = request.mark
    camera = request.camera
    rect = _covered_rect(mark, camera)
    ratio = min(request.pixel_ratio, math.sqrt(request.max_pixels / rect.width() / rect.height()))
    grid = _pixel_grid(rect, ratio, camera)
    profiles = Profiles.of(mark, camera.axes, grid)
    pixels = profiles.seen_pixels()
    colours = _colours(mark, profiles, pixels, request.theme)
    places = (len(grid.up) - 1 - pixels.rows) * len(grid.across) + pixels.columns

    def image_of(values: Indices) -> QImage:
        image = np.zeros((len(grid.up), len(grid.across)), np.uint32)
        image.ravel()[places] = values
        unblended = ndarray_to_qimage(image, QImage.Format.Format_ARGB32)
        return unblended.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    before_plane = None
    if mark.plane_height is not None:
        is_before = (pixels.height >= mark.plane_height) == (camera.towards_eye[2] >= 0)
        before_plane = image_of(np.where(is_before, colours, 0))
    return SurfaceImage(camera, profiles, rect, image_of(colours), before_plane)


def _covered_rect(mark: HeightField, camera: Camera) -> QRectF:
    """The whole pixels of the view that the field's box reaches. It is never empty."""
    corners = camera.pixels(np.array(list(itertools.product(*mark.positions.T))))
    view_low, view_high = corners_of(camera.rect)
    low = np.floor((corners.min(axis=0) - _OUTLINE_PADDING).clip(view_low, view_high))
    high = np.ceil((corners.max(axis=0) + _OUTLINE_PADDING).clip(view_low, view_high))
    return QRectF(*low, *np.maximum(high - low, 1))


def _pixel_grid(rect: QRectF, ratio: float, camera: Camera) -> PixelGrid:
    def middles(start: float, length: float) -> Floats:
        count = max(round(length * ratio), 2)
        return (start + (np.arange(count) + 0.5) * length / count) / camera.scale

    origin_x, origin_y = camera.pixels(np.zeros(3))
    across = middles(rect.left() - origin_x, rect.width())
    return PixelGrid(across, middles(origin_y - rect.bottom(), rect.height()))


def _colours(mark: HeightField, profiles: Profiles, pixels: SeenPixels, theme: Theme) -> Indices:
    """Each pixel's colour, as 0xAARRGGBB."""
    floor, ceiling = mark.positions[:, 2].tolist()
    share = (pixels.height - floor) / (ceiling - floor or 1.0)
    levels = (share * len(mark.shades)).astype(np.intp)
    shades = mark.shades.astype(np.intp).take(levels, mode="clip")
    if np.ndim(mark.shade_offsets):
        offsets = np.asarray(mark.shade_offsets)
        last_nodes = np.array(offsets.shape[::-1])[:, None] - 1
        nodes = (profiles.floor_positions(pixels) + 1) * (last_nodes / 2) + 0.5
        columns, rows = nodes.astype(np.intp)
        shades += offsets.take(rows * offsets.shape[1] + columns, mode="clip")

    light = np.where((share < 0) | (share > 1), 1, pixels.light)  # where it has been levelled
    light_steps = (light * ((_LIGHT_STEPS - 1) / _MAX_LIGHT)).astype(np.intp)
    colours = _lit_ramp(theme, mark.role).take(shades * _LIGHT_STEPS + light_steps, mode="clip")
    alpha = (pixels.coverage * (255 * mark.opacity)).astype(np.uint32)
    return colours | alpha << 24


@cache
def _lit_ramp(theme: Theme, role: Role) -> Indices:
    """Each shade in each strength of light, with no alpha."""
    lights = np.linspace(0, _MAX_LIGHT, _LIGHT_STEPS)
    colours = theme.ramp(role)[:, None] * lights[:, None]
    return pack_colours(colours.reshape(-1, 3), opacity=0)
