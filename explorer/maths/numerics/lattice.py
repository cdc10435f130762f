"""Fast sums of many Gaussians in the plane, through a lattice of evenly spaced nodes.

On one axis, exp(−(x − z)²/2σ²) is a constant times ∫ exp(−(x − t)²/σ²)·exp(−(z − t)²/σ²) dt.
A sum over nodes t gives that integral, so the kernel is a dot product of one feature per node.
A sum of Gaussians then takes two passes: spread the weights onto the nodes, and read the nodes at
each point. The cost grows with points × nodes, and not with points × centres.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.numerics.gaussian import gaussian_matrix

# Lengths, in σ.
NODE_SPACING = 0.375  # gives the integral to 15 digits
FEATURE_REACH = 6  # further from its node, a feature is below 10⁻¹⁵
PRODUCT_REACH = 4.1  # and so is the product of two features

# Past these limits, the plain sum is quicker.
MIN_POINTS = 100
MIN_POINTS_PER_NODE = 3  # counting the nodes of one axis
MAX_NODES_PER_AXIS = 350

# Thinner strips skip more nodes, but each costs a few calls.
MAX_POINTS_WITHOUT_STRIPS = 1500
MIN_POINTS_PER_STRIP = 400
MIN_NODE_ROWS_PER_STRIP = 10


def quadrature_scale(spacing: float) -> float:
    """What makes dot products of features equal the kernel, for nodes `spacing` σ apart."""
    return math.sqrt(spacing * math.sqrt(2 / math.pi))


@dataclass(frozen=True, eq=False)
class Lattice:
    """Evenly spaced nodes that stand in for any number of Gaussians of one width."""

    sigma2: float
    origin: Floats  # (2,)
    nodes: Sequence[Floats]  # for each axis, their positions measured from the origin

    @classmethod
    def around(cls, points: Floats, sigma2: float, *, padding: float) -> Self | None:
        """Nodes reaching `padding` σ past the points (n, 2), or None if they would save no work."""
        if len(points) < MIN_POINTS:
            return None
        axes = np.ascontiguousarray(points.T)
        origin = axes.min(axis=1)
        spans = axes.max(axis=1) - origin
        spacing = NODE_SPACING * math.sqrt(sigma2)
        max_nodes = min(len(points) / MIN_POINTS_PER_NODE, MAX_NODES_PER_AXIS)
        if spans.max() > spacing * max_nodes:
            return None
        extra = math.ceil(padding / NODE_SPACING)
        nodes = [np.arange(-extra, span / spacing + extra) * spacing for span in spans]
        return cls(sigma2, origin, nodes)

    def features(self, values: Floats, *, axis: int, nodes: slice = slice(None)) -> Floats:
        """(values, nodes). Dot products of rows are the kernel's values along that axis."""
        positions = values - self.origin[axis]
        rows = gaussian_matrix([positions], [self.nodes[axis][nodes]], 1 / self.sigma2)
        rows *= quadrature_scale(NODE_SPACING)
        return rows

    def grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """The weighted sum of Gaussians on a grid, of shape (len(ys), len(xs))."""
        x_features = self.features(centres[:, 0], axis=0)
        y_features = self.features(centres[:, 1], axis=1)
        node_weights = (y_features.T * weights) @ x_features
        return self.features(ys, axis=1) @ node_weights @ self.features(xs, axis=0).T


class _Strip(NamedTuple):
    """A horizontal band of the points, and the rows of nodes within its reach."""

    points: Indices | slice
    node_rows: slice
    x_features: Floats
    y_features: Floats


class LatticeProduct:
    """Multiplies weights by the Gaussian kernel matrix of fixed points, without forming it."""

    def __init__(self, lattice: Lattice, points: Floats) -> None:
        self._shape = (len(lattice.nodes[1]), len(lattice.nodes[0]))
        bands: Sequence[Indices | slice] = [slice(None)]
        if len(points) > MAX_POINTS_WITHOUT_STRIPS:
            count = min(
                len(points) // MIN_POINTS_PER_STRIP, self._shape[0] // MIN_NODE_ROWS_PER_STRIP
            )
            bands = np.array_split(np.argsort(points[:, 1]), count)
        self._strips = [_make_strip(lattice, points, band) for band in bands]

    def __call__(self, weights: Floats) -> Floats:
        """K·weights, of shape (n,)."""
        node_weights = np.zeros(self._shape)
        for strip in self._strips:
            strip_weights = weights[strip.points]
            used = strip_weights.nonzero()[0]
            weighted = strip.y_features[used].T * strip_weights[used]
            node_weights[strip.node_rows] += weighted @ strip.x_features[used]
        sums = np.empty(len(weights))
        for strip in self._strips:
            along_x = strip.y_features @ node_weights[strip.node_rows]
            sums[strip.points] = np.vecdot(along_x, strip.x_features)
        return sums


def _make_strip(lattice: Lattice, points: Floats, band: Indices | slice) -> _Strip:
    xs, ys = points[band].T
    reach = FEATURE_REACH * math.sqrt(lattice.sigma2)
    bottom = ys.min() - lattice.origin[1] - reach
    top = ys.max() - lattice.origin[1] + reach
    node_rows = slice(*lattice.nodes[1].searchsorted([bottom, top]))
    x_features = lattice.features(xs, axis=0)
    y_features = lattice.features(ys, axis=1, nodes=node_rows)
    return _Strip(band, node_rows, x_features, y_features)
