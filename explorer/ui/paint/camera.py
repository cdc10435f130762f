"""From a 3-D figure's positions to pixels and back."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from explorer.core.camera_pose import Angles, CameraPose
from explorer.core.figures import Handle, Volume
from explorer.core.figures_3d import BoxVolume
from explorer.maths.numerics.arrays import Floats

# A plane whose normal has a smaller cosine with the line of sight counts as edge-on. A drag in it
# would move a handle more than ten times as far as the mouse.
_MIN_FACING = 0.1
_MIN_HALF_SIZE = 5  # pixels, so that the margin never takes all of a tiny view
_FULL_HEIGHT_TILT = 35.0  # degrees past the first camera, at which a figure needs its most height
_CORNER_ON = 45.0  # the azimuth from which a box needs the most height
_MAX_STRETCH = np.array([0.55, 0.2])  # how much wider or taller a box may grow, as a share
_BOX_MARGIN_SHARE = 1.1  # over and under a box, since its values hang beside its lowest corner


@dataclass(frozen=True, eq=False)
class Camera:
    """An orthographic view, so parallel lines stay parallel and lengths stay comparable."""

    rect: QRectF
    volume: Volume
    angles: Angles
    margin: float = 0.0  # pixels round the volume, for labels
    fitted: Angles | None = None  # those from which the figure fills its view, if not its own

    @classmethod
    def at(cls, pose: CameraPose, volume: Volume, rect: QRectF, margin: float) -> "Camera":
        centre = volume.centre + volume.radius * np.array(pose.offset)
        seen = replace(volume, centre=centre, radius=volume.radius / pose.zoom)
        return cls(rect, seen, pose.angles_among(volume.cameras), margin, pose.fitted)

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

    @property
    def scale(self) -> float:
        """Pixels per unit, before any stretch."""
        return float(self.scales.min())

    @cached_property
    def scales(self) -> Floats:
        """Pixels per unit, across and up. A box may be stretched."""
        volume = self.volume
        azimuth, elevation = self.fitted or self.angles
        half_width = self.rect.width() / 2 - self.margin
        if isinstance(volume, BoxVolume):
            half_height = self.rect.height() / 2 - _BOX_MARGIN_SHARE * self.margin
            _, first_elevation = volume.cameras["start"]
            reach = max(
                _reach_up(volume, azimuth, elevation),
                _reach_up(volume, _CORNER_ON, first_elevation),
            )
            # Seen from above, the floor must stay square as it turns.
            stretch = 1 + _MAX_STRETCH * math.cos(math.radians(elevation)) ** 2
        else:
            half_height = self.rect.height() / 2 - self.margin
            reach = _height_share(volume, elevation)
            stretch = np.ones(2)
        room = np.maximum([half_width, half_height / reach], _MIN_HALF_SIZE)
        return np.minimum(room, room.min() * stretch) / (volume.radius or 1.0)

    def pixels(self, positions: Floats) -> Floats:
        """(..., 3) positions as (..., 2) pixels."""
        middle = self.rect.center()
        projected = (positions - self.volume.centre) @ self.screen_axes.T
        return projected * self.scales + [middle.x(), middle.y()]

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
        return (pixel - self.pixels(start)) / self.scales @ self.screen_axes


def _height_share(volume: Volume, elevation: float) -> float:
    """It grows as the camera rises past the first one."""
    _, first_elevation = volume.cameras.get("start", (0.0, 0.0))
    tilt = (abs(elevation) - abs(first_elevation)) / _FULL_HEIGHT_TILT
    least, most = volume.height_shares
    return least + (most - least) * min(max(tilt, 0.0), 1.0)


def _reach_up(box: BoxVolume, azimuth: float, elevation: float) -> float:
    """How far up the screen a corner of the box gets, in radii."""
    depth = box.half_diagonal * math.cos(math.radians(azimuth % 90 - _CORNER_ON))
    angle = math.radians(abs(elevation))
    return depth * math.sin(angle) + box.half_height * math.cos(angle)
