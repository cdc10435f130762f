"""The part of the floor that is lifted: a rounded outline about the points.

Far from the points a polynomial soars, and its corners would dwarf all else.
"""

from dataclasses import dataclass

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.figures import join_lines
from explorer.maths.numerics.arrays import Floats, Mask

_PADDING = 0.07
_SIDES = 96
_ANGLES = np.linspace(0, 2 * np.pi, _SIDES, endpoint=False)
_NORMALS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_WHOLE_FLOOR = np.abs(_NORMALS).sum(axis=1)
# Averaging a convex shape with turned copies of itself rounds it, and keeps it convex.
_ROUNDING = np.hanning(15) / np.hanning(15).sum()
_MESH_PLACES = np.linspace(-1, 1, 15)[1:-1]
_MESH_SHARES = np.linspace(0, 1, 50)
_PARALLEL = 1e-9


@dataclass(frozen=True, eq=False)
class Outline:
    """A convex polygon, on a floor that runs from −1 to 1."""

    reaches: Floats  # how far each side is along its normal

    @classmethod
    def around(cls, floor: Bounds, xy: Floats, padding: float = _PADDING) -> "Outline":
        """With too few positions to give a shape, it is the whole floor."""
        if len(xy) < 3:
            return cls(_WHOLE_FLOOR)
        hull = (2 * (xy - floor.centre) / floor.size @ _NORMALS.T).max(axis=0)
        wrapped = np.pad(hull, len(_ROUNDING) // 2, mode="wrap")
        rounded = np.convolve(wrapped, _ROUNDING, mode="valid")
        return cls(np.minimum(rounded + (hull - rounded).max() + padding, _WHOLE_FLOOR))

    @property
    def sides(self) -> Floats:
        """As a Sheet's outline."""
        return np.column_stack([_NORMALS, self.reaches])

    def grid_mask(self, nodes: int) -> Mask:
        """Which nodes of a square grid lie inside."""
        places = np.linspace(-1, 1, nodes)
        firsts, lasts = self._span(0, places)
        return (places >= firsts[:, None]) & (places <= lasts[:, None])

    def clipped(self, positions: Floats) -> Floats:
        """A Curve's (n, 3) positions, with gaps where they lie outside."""
        inside = (positions[:, :2] @ _NORMALS.T <= self.reaches).all(axis=1)
        return np.where(inside[:, None], positions, np.nan)

    def mesh(self) -> Floats:
        """Its rim and a grid across it, as the (n, 2) positions of one Curve."""
        lines = [self._rim()]
        for axis in (0, 1):
            firsts, lasts = self._span(axis, _MESH_PLACES)
            for place, first, last in zip(_MESH_PLACES, firsts, lasts, strict=True):
                if first < last:
                    line = np.full((len(_MESH_SHARES), 2), place)
                    line[:, axis] = first + _MESH_SHARES * (last - first)
                    lines.append(line)
        return join_lines(lines)

    def _rim(self) -> Floats:
        """Where rays from a position inside leave it."""
        inside = 2 * self.reaches @ _NORMALS / _SIDES  # the Steiner point
        rates = np.maximum(_NORMALS @ _NORMALS.T, _PARALLEL)
        lengths = ((self.reaches - _NORMALS @ inside) / rates).min(axis=1)
        rim = inside + lengths[:, None] * _NORMALS
        return np.vstack([rim, rim[0]])

    def _span(self, axis: int, places: Floats) -> tuple[Floats, Floats]:
        """Where the lines along this axis, at these places on the other, enter it and leave."""
        rates = _NORMALS[:, axis]
        rates = np.where(np.abs(rates) < _PARALLEL, _PARALLEL, rates)
        at_sides = (self.reaches - np.outer(places, _NORMALS[:, 1 - axis])) / rates
        return at_sides[:, rates < 0].max(axis=1), at_sides[:, rates > 0].min(axis=1)
