"""Multiplying by the Gaussian kernel matrix of fixed points, through a lattice.

The points are cut into tiles, and each tile keeps the features of only the nodes within its reach.
"""

import math
from typing import ClassVar, NamedTuple

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.numerics.lattice import NODE_WEIGHT, Lattice

POINTS_PER_TILE = 300  # on average. Smaller tiles skip more nodes, but each costs a few calls.
MIN_NODES_PER_TILE = 8  # along an axis


class _Tile(NamedTuple):
    nodes: tuple[slice, slice]  # the rows and columns within reach
    x_features: Floats
    y_features: Floats


class LatticeProduct:
    """Called with weights (n,), it gives K·weights without forming K."""

    # The latest product's tiles, by what they were made from. A drag changes only one of them, and
    # another C or class none. They save time, and change no digit.
    _latest_tiles: ClassVar[dict[tuple[object, ...], _Tile]] = {}

    def __init__(self, lattice: Lattice, points: Floats) -> None:
        self._shape = lattice.shape
        self._tiles: list[tuple[Indices, _Tile]] = []
        axes = np.ascontiguousarray(points.T)
        tiles = {}
        for rows in _rows_by_tile(lattice, axes):
            positions = axes.take(rows, axis=1)
            key = (*lattice.identity, positions.tobytes())
            tiles[key] = self._latest_tiles.get(key) or _make_tile(lattice, positions)
            self._tiles.append((rows, tiles[key]))
        LatticeProduct._latest_tiles = tiles

    def __call__(self, weights: Floats) -> Floats:
        node_weights = np.zeros(self._shape)
        for rows, tile in self._tiles:
            tile_weights = weights[rows]
            used = (tile_weights != 0).nonzero()[0]
            weighted = tile.y_features.take(used, axis=0).T * tile_weights[used]
            node_weights[tile.nodes] += weighted @ tile.x_features.take(used, axis=0)
        node_weights *= NODE_WEIGHT
        sums = np.empty(len(weights))
        for rows, tile in self._tiles:
            sums[rows] = np.vecdot(tile.y_features @ node_weights[tile.nodes], tile.x_features)
        return sums


def _rows_by_tile(lattice: Lattice, axes: Floats) -> list[Indices]:
    """The points of each occupied cell of a grid, for positions of shape (2, n)."""
    point_count = axes.shape[1]
    across = min(
        math.isqrt(point_count // POINTS_PER_TILE), max(lattice.shape) // MIN_NODES_PER_TILE
    )
    if across <= 1:
        return [np.arange(point_count)]
    # By the lattice, and not by the points, so that a moved point leaves the other cells alone.
    columns, rows = ((axes - lattice.origin[:, None]) * (across / lattice.spans[:, None])).astype(
        np.int16
    )
    cells = rows * across + columns
    order = np.argsort(cells, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(cells[order])) + 1)


def _make_tile(lattice: Lattice, positions: Floats) -> _Tile:
    xs, ys = positions
    columns = lattice.nodes_near(xs, axis=0)
    rows = lattice.nodes_near(ys, axis=1)
    x_features = lattice.features(xs, axis=0, nodes=columns)
    y_features = lattice.features(ys, axis=1, nodes=rows)
    return _Tile((rows, columns), x_features, y_features)
