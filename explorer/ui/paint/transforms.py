"""From a 2-D figure's positions to pixels and back."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from explorer.core.bounds import Bounds
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.camera import Camera


@dataclass(frozen=True, eq=False)
class Transform2D:
    """Maps the bounds onto the rectangle, with y upwards."""

    rect: QRectF
    bounds: Bounds
    equal_axes: bool = False

    @cached_property
    def scale(self) -> Floats:
        """Pixels per unit along x and y. The second is negative, since pixels count downwards."""
        return np.array([self.rect.width(), -self.rect.height()]) / self.bounds.size

    @cached_property
    def _top_left_position(self) -> Floats:
        return np.array([self.bounds.left, self.bounds.top])

    @cached_property
    def _top_left_pixel(self) -> Floats:
        return np.array([self.rect.left(), self.rect.top()])

    def pixels(self, positions: Floats) -> Floats:
        """(..., 2) positions as pixels."""
        return (positions - self._top_left_position) * self.scale + self._top_left_pixel

    def position(self, pixel: Floats) -> Floats:
        """The inverse of `pixels`."""
        return (pixel - self._top_left_pixel) / self.scale + self._top_left_position


Transform = Transform2D | Camera
