"""From a 3-D figure's positions to pixels and back."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from explorer.core.figures import Handle, Volume
from explorer.maths.numerics.arrays import Floats

# A plane whose normal has a smaller cosine with the line of sight counts as edge-on. A drag in it
# would move a handle more than ten times as far as the mouse.
_MIN_FACING = 0.1
_MIN_HALF_SIZE = 5  # pixels, so that the margin never takes all of a tiny view


@dataclass(frozen=True, eq=False)
class Camera:
    """An orthographic view, so parallel lines stay parallel and lengths stay comparable."""

    rect: QRectF
    volume: Volume
    angles: tuple[float, float]  # azimuth and elevation, in degrees
    margin: float = 0.0  # pixels round the volume, for labels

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
        """Pixels per unit. It does not depend on the angles, so orbiting never rescales."""
        half_width = self.rect.width() / 2 - self.margin
        half_height = (self.rect.height() / 2 - self.margin) / self.volume.height_share
        return max(min(half_width, half_height), _MIN_HALF_SIZE) / (self.volume.radius or 1.0)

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
