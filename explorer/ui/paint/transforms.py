"""From a figure's coordinates to pixels and back: flat, or through a camera."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QRectF

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.figures import Arrow, Handle, Mark, Polygons, Volume
from explorer.maths.numerics.arrays import Floats

_MOST_ZOOM = 2.0
_MOST_STRETCH = 8  # equal scales are given up where they would flatten the points to a line
_sceneries: WeakKeyDictionary[Volume, Floats] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Transform2D:
    rect: QRectF
    bounds: Bounds

    @classmethod
    def showing(cls, rect: QRectF, bounds: Bounds, aspect: float | None) -> "Transform2D":
        """With an aspect, the box is widened along one axis."""
        if aspect:
            width, height = bounds.size
            stretch = (height / rect.height()) / (aspect * width / rect.width())
            if 1 / _MOST_STRETCH < stretch < _MOST_STRETCH:
                bounds = Bounds.centred(
                    bounds.centre, [width * max(stretch, 1), height / min(stretch, 1)]
                )
        return cls(rect, bounds)

    @cached_property
    def scale(self) -> Floats:
        return np.array([self.rect.width(), -self.rect.height()]) / self.bounds.size

    @cached_property
    def _corners(self) -> tuple[Floats, Floats]:
        rect, bounds = self.rect, self.bounds
        return np.array([bounds.left, bounds.top]), np.array([rect.left(), rect.top()])

    def pixels(self, at: Floats) -> Floats:
        return (at - self._corners[0]) * self.scale + self._corners[1]

    def position(self, pixel: Floats, handle: Handle | None = None) -> Floats:
        return (pixel - self._corners[1]) / self.scale + self._corners[0]


def _scenery(space: Volume, marks: Sequence[Mark]) -> Floats:
    """Surfaces, arrows and axes, from the centre, as they were when this space was first shown.

    So a window that keeps the space during a drag keeps the view still.
    """
    if space not in _sceneries:
        fixed = [m.positions for m in marks if isinstance(m, Polygons | Arrow) or m.role == "frame"]
        at = np.vstack([space.centre, *(part.reshape(-1, 3) for part in fixed)]) - space.centre
        _sceneries[space] = at[np.linalg.norm(at, axis=1) <= 2 * space.radius]
    return _sceneries[space]


@dataclass(frozen=True, eq=False)
class Camera:
    """An orthographic view, so parallel lines stay parallel and lengths stay comparable."""

    rect: QRectF
    volume: Volume
    angles: tuple[float, float]

    def filled_by(self, marks: Sequence[Mark], margin: float) -> "Camera":
        """Moved and zoomed so that the scenery fills the room."""
        with np.errstate(all="ignore"):
            seen = self.axes[:2] @ _scenery(self.volume, marks).T
            if seen.shape[1] < 2:
                return self
            low, high = seen.min(axis=1), seen.max(axis=1)
            room = np.array([self.rect.width() - 2.4 * margin, self.rect.height() - 2.4 * margin])
            zoom = float((room.clip(10) / ((high - low) * self.scale)).min().clip(0.1, _MOST_ZOOM))
        centre = self.volume.centre + (low + high) / 2 @ self.axes[:2]
        return replace(self, volume=Volume(centre, self.volume.radius / zoom, self.volume.cameras))

    @cached_property
    def axes(self) -> Floats:
        """Rightwards, downwards, and towards the eye."""
        angles = np.radians(self.angles)
        (x, level), (y, up) = np.cos(angles).tolist(), np.sin(angles).tolist()
        return np.array([[-y, x, 0], [up * x, up * y, -level], [level * x, level * y, up]])

    @cached_property
    def scale(self) -> float:
        return (
            0.485 * min(self.rect.width(), 1.1 * self.rect.height()) / (self.volume.radius or 1.0)
        )

    def pixels(self, at: Floats) -> Floats:
        middle = self.rect.center()
        return (at - self.volume.centre) @ self.axes[:2].T * self.scale + [middle.x(), middle.y()]

    def position(self, pixel: Floats, handle: Handle | None = None) -> Floats:
        """At the handle's depth, or in its plane unless that is seen edge-on."""
        start = self.volume.centre if handle is None else handle.positions
        shift = (pixel - self.pixels(start)) / self.scale @ self.axes[:2]
        if (
            handle
            and handle.normal is not None
            and abs(facing := self.axes[2] @ handle.normal) > 0.1
        ):
            shift = shift - (shift @ handle.normal) / facing * self.axes[2]
        return start + shift


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, … that is at least this."""
    decade = 10.0 ** math.floor(math.log10(least))
    return next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= least * 0.999)


def ticks(low: float, high: float, most: float, log: bool) -> list[tuple[float, str]]:
    step = round_step((high - low) / max(most, 2))
    if math.floor(high / step) - math.ceil(low / step) < 1:  # one tick alone gives no scale
        step = round_step((high - low) / 5)
    if log and high - low > 1.5:
        step = max(step, 1.0)
    elif log and abs(high) < 300:
        return [(math.log10(v), text) for v, text in ticks(10**low, 10**high, most, False) if v > 0]
    values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
    if log:
        powers = [round(value) for value in values]
        return [(p, f"{10.0**p:g}" if -3 < p < 4 else formatting.power_of_ten(p)) for p in powers]
    size, last = max(abs(low), abs(high)), math.floor(math.log10(step) + 1e-9)
    digits = math.floor(math.log10(size)) - last + 1
    if 1e-3 < size < 1e7 or digits > 4:
        pattern = f"{',' * (size >= 1e4)}.{max(-last, 0)}f" if 1e-6 < size < 1e15 else f".{digits}g"
        return [(value, format(value, pattern).replace("-", "−")) for value in values]
    return [(value, formatting.number(value, 4)) for value in values]
