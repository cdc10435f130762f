"""Labels for points in a crowd: each stands in an empty place, with an arrow to its point."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Arrow, Labels, Mark
from explorer.labs.common.marks import evenly_spaced_rows
from explorer.maths.numerics.arrays import Floats, Indices

# In pixels.
_CELL_SIZE = np.array([100, 30])  # room for one label
_HALF_TEXT_SIZE = np.array([24, 9])  # an arrow starts here, at the edge of the shortest text
_POINT_COST = 200  # a label would go this much further to hide one point fewer

_MAX_CANDIDATES = 30
_ARROW_WIDTH = 0.45


class Callouts:
    """Divides the view into cells, and gives each label a cell of its own."""

    def __init__(self, crowd: Floats, context: DrawContext) -> None:
        self._bounds = context.bounds
        self._pixel_size = context.bounds.size / context.pixels
        shape = np.maximum(context.pixels // _CELL_SIZE, 1).astype(int)
        cell_size = context.pixels / shape
        self._middles = (np.indices(tuple(shape)).reshape(2, -1).T + 0.5) * cell_size
        pixels = self._pixels(crowd[self._bounds.contains(crowd)])
        columns, rows = np.minimum((pixels / cell_size).astype(int), shape - 1).T
        counts = np.bincount(columns * shape[1] + rows, minlength=len(self._middles))
        self._cell_costs = _POINT_COST * counts.astype(float)

    def nearest_to_room(self, xy: Floats, count: int) -> Indices:
        """Rows of up to this many of these points, which are in view and need short arrows."""
        rows = np.flatnonzero(self._bounds.contains(xy))
        rows = rows[evenly_spaced_rows(len(rows), _MAX_CANDIDATES)]
        costs = self._costs(self._pixels(xy[rows])).min(axis=1)
        return rows[costs.argsort(kind="stable")[:count]]

    def moved_clear(self, labels: Labels) -> Iterator[Mark]:
        pixels = self._pixels(labels.positions)
        middles = np.zeros_like(pixels)
        for index, pixel in enumerate(pixels):
            cell = self._costs(pixel[None]).argmin()
            self._cell_costs[cell] = np.inf
            middle = middles[index] = self._middles[cell]
            tail = pixel.clip(middle - _HALF_TEXT_SIZE, middle + _HALF_TEXT_SIZE)
            yield Arrow(self._positions(np.array([tail, pixel])), "ink", width=_ARROW_WIDTH)
        yield replace(labels, positions=self._positions(middles), centred=True, backed=True)

    def _costs(self, pixels: Floats) -> Floats:
        """For each of the (n, 2) pixels, the cost of putting its label in each cell."""
        return np.linalg.norm(pixels[:, None] - self._middles, axis=2) + self._cell_costs

    def _pixels(self, xy: Floats) -> Floats:
        return (xy - self._bounds.corners[0]) / self._pixel_size

    def _positions(self, pixels: Floats) -> Floats:
        return self._bounds.corners[0] + pixels * self._pixel_size
