"""A rectangle in a view's own coordinates."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

# A span below this share of its coordinates is rounding, so the positions count as one.
_NEGLIGIBLE_SPAN = 1e-11
# The zoom stops here, while floating point can still tell one pixel from the next.
_MIN_RELATIVE_SIZE = 1e-12
_MIN_SIZE = 1e-101
_MAX_EDGE = 1e150  # so that squared distances stay finite


class Bounds(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, xy: ArrayLike, margin: float = 0.12) -> "Bounds":
        """The (n, 2) positions with a margin, as a share of their span. It is never flat."""
        positions = np.asarray(xy, dtype=float).reshape(-1, 2)
        if not len(positions):
            return DEFAULT_BOUNDS
        coordinates = positions.T.copy()  # whose rows reduce ten times as fast as columns
        low = coordinates.min(axis=1)
        high = coordinates.max(axis=1)
        span = high - low
        magnitude = np.maximum(np.abs(low), np.abs(high))
        padding_if_flat = np.where(magnitude > 0, magnitude / 2, 1.0)
        padding = np.where(span > _NEGLIGIBLE_SPAN * magnitude, span * margin, padding_if_flat)
        padding = np.maximum(padding, 10 * _MIN_SIZE)
        return cls._between(low - padding, high + padding)

    @classmethod
    def centred(cls, centre: ArrayLike, size: ArrayLike) -> "Bounds":
        middle = np.asarray(centre, dtype=float)
        half = np.asarray(size, dtype=float) / 2
        return cls._between(middle - half, middle + half)

    @classmethod
    def _between(cls, low: NDArray[np.floating], high: NDArray[np.floating]) -> "Bounds":
        left, bottom = low.tolist()
        right, top = high.tolist()
        return cls(left, right, bottom, top)

    @property
    def size(self) -> NDArray[np.float64]:
        return np.array([self.right - self.left, self.top - self.bottom])

    @property
    def centre(self) -> NDArray[np.float64]:
        return np.array([self.right + self.left, self.top + self.bottom]) / 2

    @property
    def corners(self) -> NDArray[np.float64]:
        """Shape (4, 2), anticlockwise from the bottom left."""
        left, right, bottom, top = self
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])

    @property
    def drawable(self) -> bool:
        """Whether floating point can still tell its pixels apart. This limits the zoom."""
        if not all(abs(edge) < _MAX_EDGE for edge in self):
            return False
        smallest = np.maximum(_MIN_RELATIVE_SIZE * np.abs(self.centre), _MIN_SIZE)
        return bool((self.size > smallest).all())

    def contains(self, xy: NDArray[np.floating]) -> NDArray[np.bool_]:
        """For positions of shape (..., 2), whether each lies inside."""
        x = xy[..., 0]
        y = xy[..., 1]
        return (x >= self.left) & (x <= self.right) & (y >= self.bottom) & (y <= self.top)


DEFAULT_BOUNDS = Bounds(-5.0, 5.0, -4.0, 4.0)
