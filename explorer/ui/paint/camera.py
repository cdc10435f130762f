"""From a 3-D figure's positions to pixels and back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QRectF

from explorer.core.figures import Arrow, Handle, Mark, Polygons, Volume
from explorer.maths.numerics.arrays import Floats

# Limits on fitting the scenery to the view, relative to showing the whole volume.
_MIN_ZOOM = 0.1
_MAX_ZOOM = 2.0
_MIN_FITTED_PIXELS = 10
_SCENERY_RADII = 2  # what lies further from the centre is not worth zooming out for
# A plane whose normal has a smaller cosine with the line of sight counts as edge-on. A drag in it
# would move a handle more than ten times as far as the mouse.
_MIN_FACING = 0.1

_scenery_by_volume: WeakKeyDictionary[Volume, Floats] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Camera:
    """An orthographic view, so parallel lines stay parallel and lengths stay comparable."""

    rect: QRectF
    volume: Volume
    angles: tuple[float, float]  # azimuth and elevation, in degrees

    @cached_property
    def axes(self) -> Floats:
        """Three unit vectors, as rows: rightwards, downwards, and towards the eye."""
        radians = np.radians(self.angles)
        cos_azimuth, cos_elevation = np.cos(radians).tolist()
        sin_azimuth, sin_elevation = np.sin(radians).tolist()
        right = [-sin_azimuth, cos_azimuth, 0]
        down = [sin_elevation * cos_azimuth, sin_elevation * sin_azimuth, -cos_elevation]
        eye = [cos_elevation * cos_azimuth, cos_elevation * sin_azimuth, sin_elevation]
        return np.array([right, down, eye])

    @property
    def screen_axes(self) -> Floats:
        return self.axes[:2]

    @property
    def towards_eye(self) -> Floats:
        return self.axes[2]

    @cached_property
    def scale(self) -> float:
        """Pixels per unit. The volume nearly fills the width, and may overrun the height a bit."""
        side = min(self.rect.width(), 1.1 * self.rect.height())
        return 0.485 * side / (self.volume.radius or 1.0)

    def pixels(self, positions: Floats) -> Floats:
        """(..., 3) positions as (..., 2) pixels."""
        middle = self.rect.center()
        projected = (positions - self.volume.centre) @ self.screen_axes.T
        return projected * self.scale + [middle.x(), middle.y()]

    def position(self, pixel: Floats) -> Floats:
        """The position under a pixel, at the depth of the volume's centre."""
        return self.volume.centre + self._shift_to(pixel, self.volume.centre)

    def dragged_position(self, pixel: Floats, handle: Handle) -> Floats:
        """The position under a pixel in the handle's plane, or else at the handle's depth."""
        shift = self._shift_to(pixel, handle.positions)
        if handle.normal is not None:
            facing = self.towards_eye @ handle.normal
            if abs(facing) > _MIN_FACING:
                shift = shift - (shift @ handle.normal) / facing * self.towards_eye
        return handle.positions + shift

    def _shift_to(self, pixel: Floats, start: Floats) -> Floats:
        """The move, parallel to the screen, that brings a position under a pixel."""
        return (pixel - self.pixels(start)) / self.scale @ self.screen_axes

    def fitted_to(self, marks: Sequence[Mark], margin: float) -> "Camera":
        """Moved and zoomed so that the scenery fills the rectangle, but for a margin in pixels."""
        with np.errstate(all="ignore"):
            scenery = _scenery(self.volume, marks)
            if len(scenery) < 2:
                return self
            projected = self.screen_axes @ scenery.T
            low = projected.min(axis=1)
            high = projected.max(axis=1)
            available = np.array([self.rect.width(), self.rect.height()]) - 2 * margin
            zooms = available.clip(_MIN_FITTED_PIXELS) / ((high - low) * self.scale)
            zoom = float(zooms.min().clip(_MIN_ZOOM, _MAX_ZOOM))
        centre = self.volume.centre + (low + high) / 2 @ self.screen_axes
        return replace(self, volume=Volume(centre, self.volume.radius / zoom, self.volume.cameras))


def _scenery(volume: Volume, marks: Sequence[Mark]) -> Floats:
    """The corners of surfaces, arrows and axes, as (n, 3) offsets from the volume's centre.

    They are remembered from when this `Volume` object was first shown. So a plot that keeps its
    volume during a drag keeps its camera still.
    """
    if volume not in _scenery_by_volume:
        corners = [
            mark.positions.reshape(-1, 3)
            for mark in marks
            if isinstance(mark, Polygons | Arrow) or mark.role == "frame"
        ]
        offsets = np.vstack([volume.centre, *corners]) - volume.centre
        near = np.linalg.norm(offsets, axis=1) <= _SCENERY_RADII * volume.radius
        _scenery_by_volume[volume] = offsets[near]
    return _scenery_by_volume[volume]
