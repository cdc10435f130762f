"""What is being looked at. It is saved with a scene, but changing it is not an edit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

CANVAS = "canvas"
CAMERAS = ("start", "edge-on", "above")


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, xy: ArrayLike, margin: float = 0.12) -> "Box":
        """A box with room around the positions, never flat."""
        positions = np.asarray(xy, dtype=float).reshape(-1, 2)
        if not len(positions):
            return HOME
        low, high = positions.min(axis=0), positions.max(axis=0)
        size, span = np.maximum(np.abs(low), np.abs(high)), high - low
        spare = np.where(span > 1e-11 * size, span * margin, np.where(size > 0, size / 2, 1.0))
        spare = np.maximum(spare, 1e-100)
        (left, bottom), (right, top) = (low - spare).tolist(), (high + spare).tolist()
        return cls(left, right, bottom, top)

    @classmethod
    def centred(cls, centre: ArrayLike, size: ArrayLike) -> "Box":
        middle, half = np.asarray(centre, dtype=float), np.asarray(size, dtype=float) / 2
        (left, bottom), (right, top) = (middle - half).tolist(), (middle + half).tolist()
        return cls(left, right, bottom, top)

    @property
    def size(self) -> NDArray[np.float64]:
        return np.array([self.right - self.left, self.top - self.bottom])

    @property
    def centre(self) -> NDArray[np.float64]:
        return np.array([self.right + self.left, self.top + self.bottom]) / 2

    @property
    def corners(self) -> NDArray[np.float64]:
        left, right, bottom, top = self
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])

    @property
    def drawable(self) -> bool:
        """Whether floating point can still tell its pixels apart. This bounds the zoom."""
        if not all(abs(edge) < 1e150 for edge in self):
            return False
        return bool((self.size > np.maximum(1e-12 * np.abs(self.centre), 1e-101)).all())

    def holds(self, xy: NDArray[np.floating]) -> NDArray[np.bool_]:
        x, y = xy[..., 0], xy[..., 1]
        return (x >= self.left) & (x <= self.right) & (y >= self.bottom) & (y <= self.top)


HOME = Box(-5.0, 5.0, -4.0, 4.0)


def step_at(playhead: int | None, last: int) -> int:
    return last if playhead is None else min(playhead, last)


@dataclass(frozen=True)
class View:
    ranges: Mapping[str, Box] = field(default_factory=dict)  # by view; absent means automatic
    layers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by lab; those that show
    panels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by lab; extra views
    camera: str | tuple[float, float] = "start"  # one of CAMERAS, or azimuth and elevation
    playhead: int | None = None  # None is the last step
    probe: tuple[float, float] | None = None  # None is the middle of the canvas
    maximised: str = ""


@dataclass(frozen=True)
class Look:
    """The view as one lab needs it in order to draw."""

    box: Box = HOME
    pixels: tuple[int, int] = (800, 600)
    layers: frozenset[str] = frozenset()
    panels: tuple[str, ...] = ()
    ranges: Mapping[str, Box] = field(default_factory=dict)
    playhead: int | None = None
    probe: tuple[float, float] = (0.0, 0.0)
    hover: int | None = None

    def __contains__(self, shown: str) -> bool:
        return shown in self.layers or shown in self.panels
