"""Fast sums of many Gaussians in the plane, through a lattice of evenly spaced nodes.

On one axis, exp(−(x − z)²/2σ²) is a constant times ∫ exp(−(x − t)²/σ²)·exp(−(z − t)²/σ²) dt.
A sum over nodes t gives that integral, so the kernel is a dot product of one feature per node.
A sum of Gaussians then takes two passes: spread the weights onto the nodes, and read the nodes at
each point. The cost grows with points × nodes, and not with points × centres.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.gaussian import gaussian_matrix

# Lengths, in σ.
NODE_SPACING = 0.375  # gives the integral to 15 digits
FEATURE_REACH = 6  # further from its node, a feature is below 10⁻¹⁵
PRODUCT_REACH = 4.1  # and so is the product of two features

# Past these limits, the plain sum is quicker.
MIN_POINTS = 100
MIN_POINTS_PER_NODE = 3  # counting the nodes of one axis
MAX_NODES_PER_AXIS = 350


def quadrature_scale(spacing: float) -> float:
    """What makes dot products of features equal the kernel, for nodes `spacing` σ apart."""
    return math.sqrt(spacing * math.sqrt(2 / math.pi))


NODE_WEIGHT = quadrature_scale(NODE_SPACING) ** 4  # a kernel value multiplies four features


@dataclass(frozen=True, eq=False)
class Lattice:
    """Evenly spaced nodes that stand in for any number of Gaussians of one width."""

    sigma2: float
    origin: Floats  # (2,)
    spans: Floats  # (2,): the points lie within these of the origin. They are whole steps.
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
        steps = spans // spacing + 1
        nodes = [np.arange(-extra, count + extra) * spacing for count in steps]
        return cls(sigma2, origin, steps * spacing, nodes)

    def features(self, values: Floats, *, axis: int, nodes: slice = slice(None)) -> Floats:
        """(values, nodes). Dot products of rows are in proportion to the kernel along that axis."""
        positions = values - self.origin[axis]
        return gaussian_matrix([positions], [self.nodes[axis][nodes]], 1 / self.sigma2)

    def nodes_near(self, values: Floats, *, axis: int) -> slice:
        """Those whose features reach any of the values."""
        reach = FEATURE_REACH * math.sqrt(self.sigma2)
        ends = np.array([values.min() - reach, values.max() + reach]) - self.origin[axis]
        return slice(*self.nodes[axis].searchsorted(ends))

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns of nodes."""
        return len(self.nodes[1]), len(self.nodes[0])

    @property
    def identity(self) -> tuple[object, ...]:
        """It is equal for lattices whose nodes are the same."""
        return self.sigma2, self.shape, *self.origin.tolist(), *self.spans.tolist()

    def grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """The weighted sum of Gaussians on a grid, of shape (len(ys), len(xs))."""
        x_features = self.features(centres[:, 0], axis=0)
        y_features = self.features(centres[:, 1], axis=1)
        node_weights = (y_features.T * (NODE_WEIGHT * weights)) @ x_features
        return self.features(ys, axis=1) @ node_weights @ self.features(xs, axis=0).T
