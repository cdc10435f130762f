"""A height field as an image, and which parts of other marks lie behind it.

On screen, a large surface is stretched from a coarse image while it moves, and sharpens at rest.
"""

import math
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPaintEngine, QPainter
from PySide6.QtWidgets import QWidget

from explorer.core.figures import Curve, Dots, HeightField
from explorer.core.figures_3d import Stems
from explorer.maths.numerics.arrays import Floats, Mask
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.height_field import Profiles
from explorer.ui.paint.surface_raster import (
    STRIP_PIXELS,
    SurfaceRaster,
    covered_rect,
    pixel_grid,
    plane_facing_eye,
)
from explorer.ui.theme import Theme

MarkT = TypeVar("MarkT", Curve, Dots)

_VECTOR_PIXEL_RATIO = 3.0  # in SVG and PDF, which may be printed or enlarged
_REST_MS = 150  # a surface that has been still for this long is sharpened

# Lines are cut into pieces of about this many of the quick image's pixels, each hidden or not.
_PIECE_LENGTH = 3
_MAX_PIECES = 150  # to a segment, which may run far out of sight
# A dot counts as lying this far towards the eye, in pixels, so that a slope does not swallow it.
_DOT_LIFT = 6


@dataclass(frozen=True, eq=False)
class SurfaceImage:
    camera: Camera
    profiles: Profiles
    plane: Floats | None  # as `plane_facing_eye` gives it
    rect: QRectF
    ratio: float  # of the images' pixels to the camera's
    whole: QImage  # but for a translucent field's `before_plane`
    before_plane: QImage | None  # the part on the eye's side of the field's plane

    def paint(self, painter: QPainter, image: QImage) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setBrush(Qt.GlobalColor.black)  # a PDF gives an image the brush's opacity
        painter.drawImage(self.rect, image)
        painter.restore()

    def split(self, mark: MarkT) -> tuple[MarkT, MarkT]:
        """The part of a mark that the surface hides, and the part that it does not."""
        if isinstance(mark, Dots):
            hidden = _hides_dots(self.profiles, self.camera, mark.positions)
            behind, in_front = _split_dots(mark.positions, hidden)
        elif isinstance(mark, Stems):
            behind = mark.positions
            in_front = behind[:0]
        else:
            behind, in_front = _split_line(mark.positions, self.profiles)
        return replace(mark, positions=behind), replace(mark, positions=in_front)

    def split_at_plane(self, dots: Dots) -> tuple[Dots, Dots]:
        """The dots on the far side of the field's plane, and the others."""
        plane = np.zeros(4) if self.plane is None else self.plane
        beyond, before = _split_dots(dots.positions, dots.positions @ plane[:3] + plane[3] < 0)
        return replace(dots, positions=beyond), replace(dots, positions=before)

    def with_images(self, raster: SurfaceRaster) -> "SurfaceImage":
        whole, before_plane = raster.images()
        return replace(self, whole=whole, before_plane=before_plane)


def hidden_dots(mark: HeightField, camera: Camera, positions: Floats) -> Mask:
    """Whether the surface hides a dot at each of a few (n, 3) positions that lie close together."""
    pixels = camera.pixels(positions)
    rect = QRectF(*pixels.min(axis=0), *np.ptp(pixels, axis=0)).adjusted(-2, -2, 2, 2)
    profiles = Profiles.of(mark, camera.axes, pixel_grid(rect, 1.0, camera))
    return _hides_dots(profiles, camera, positions)


def _hides_dots(profiles: Profiles, camera: Camera, positions: Floats) -> Mask:
    return profiles.hides(positions + camera.towards_eye * _DOT_LIFT / camera.scale)


def _split_dots(positions: Floats, hidden: Mask) -> tuple[Floats, Floats]:
    behind = np.where(hidden[:, None], positions, np.nan)
    return behind, np.where(hidden[:, None], np.nan, positions)


def _split_line(line: Floats, profiles: Profiles) -> tuple[Floats, Floats]:
    if len(line) < 2:
        return line[:0], line
    moves = np.zeros(line.shape)
    moves[:-1] = line[1:] - line[:-1]
    pixel_size = profiles.grid.across[1] - profiles.grid.across[0]
    lengths = np.sqrt(np.einsum("ij,ij->i", moves, moves)) / pixel_size
    has_length = np.isfinite(lengths)
    moves[~has_length] = 0
    counts = np.where(has_length, lengths / _PIECE_LENGTH, 0).clip(max=_MAX_PIECES)
    counts = counts.astype(int) + 1
    steps = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
    strides = (moves / counts[:, None]).repeat(counts, axis=0)
    vertices = line.repeat(counts, axis=0) + steps[:, None] * strides

    hidden = profiles.hides(vertices)
    # Of the new vertices, only those on either side of a change are worth keeping.
    kept = (steps == 0) | (_with_neighbours(hidden) & _with_neighbours(~hidden))
    vertices = vertices.compress(kept, axis=0)
    hidden = hidden[kept]
    behind = np.where(_with_neighbours(hidden)[:, None], vertices, np.nan)
    return behind, np.where(hidden[:, None], np.nan, vertices)


def _with_neighbours(mask: Mask) -> Mask:
    """True at each true entry, and next to one."""
    widened = mask.copy()
    widened[1:] |= mask[:-1]
    widened[:-1] |= mask[1:]
    return widened


@dataclass(frozen=True)
class _Request:
    """Two are equal if they give the same image. Each new report brings a new mark."""

    looks: tuple[object, ...]
    theme: Theme
    pixel_ratio: float
    mark: HeightField = field(compare=False)
    camera: Camera = field(compare=False)

    def raster(self, rect: QRectF, ratio: float) -> SurfaceRaster:
        return SurfaceRaster(self.mark, self.camera, self.theme, rect, ratio)


def surface_image(
    painter: QPainter, mark: HeightField, camera: Camera, theme: Theme
) -> SurfaceImage:
    """As sharp as the painter's device needs. It is kept while mark and camera look the same."""
    is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
    pixel_ratio = painter.deviceTransform().m11() if is_raster else _VECTOR_PIXEL_RATIO
    values = [getattr(mark, each.name) for each in fields(mark)]
    values += [camera.volume.centre, camera.scales, camera.rect.getCoords(), tuple(camera.angles)]
    looks = tuple(each.tobytes() if isinstance(each, np.ndarray) else each for each in values)
    request = _Request(looks, theme, pixel_ratio, mark, camera)
    image = _quick_image(request)
    if image.ratio == pixel_ratio:
        return image
    device = painter.device()
    if isinstance(device, QWidget):
        sharpener = device.findChild(_Sharpener) or _Sharpener(device)
        return sharpener.sharpest(request, image)
    raster = request.raster(image.rect, pixel_ratio)
    while not raster.is_finished:
        raster.draw_strip()
    return image.with_images(raster)


@lru_cache(maxsize=3)  # one for each panel
def _quick_image(request: _Request) -> SurfaceImage:
    """With no more pixels than one strip."""
    camera = request.camera
    rect = covered_rect(request.mark, camera)
    ratio = min(request.pixel_ratio, math.sqrt((STRIP_PIXELS - 1) / rect.width() / rect.height()))
    raster = request.raster(rect, ratio)
    profiles = raster.draw_strip()
    plane = plane_facing_eye(request.mark, camera)
    return SurfaceImage(camera, profiles, plane, rect, ratio, *raster.images())


class _Sharpener(QObject):
    """Draws a widget's surface in full once it is at rest, with a strip between other events."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._request: _Request | None = None
        self._image: SurfaceImage | None = None
        self._raster: SurfaceRaster | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._draw_strip)

    def sharpest(self, request: _Request, quick_image: SurfaceImage) -> SurfaceImage:
        if self._image is None or request != self._request:
            self._request = request
            self._image = quick_image
            self._raster = None
            self._timer.start(_REST_MS)
        return self._image

    def _draw_strip(self) -> None:
        widget = self.parent()
        assert self._request and self._image and isinstance(widget, QWidget)
        if self._raster is None:
            self._raster = self._request.raster(self._image.rect, self._request.pixel_ratio)
        self._raster.draw_strip()
        if self._raster.is_finished:
            self._image = self._image.with_images(self._raster)
            self._raster = None
            widget.update()
        else:
            self._timer.start(0)
