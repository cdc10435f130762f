"""A kernel as a weighted sum of bumps, and the matrix of those bumps at the points."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from explorer.maths.kernels import Gaussian, Landmarks, Lattice
from explorer.maths.numerics.arrays import Floats, Indices


class Bumps:
    """f(x) = Σ θⱼ·Gaussian(x, centre j) + intercept."""

    def __init__(self, kernel: Gaussian | Landmarks, points: Floats) -> None:
        self.bump = Gaussian(kernel.sigma2)
        placed = isinstance(kernel, Landmarks) and kernel.centres
        self.centres = np.array(placed) if placed else points

    def at(self, theta: Floats, points: Floats) -> Floats:
        return self.bump.sum(self.centres[theta != 0], theta[theta != 0], points)

    def grid(self, theta: Floats, xs: Floats, ys: Floats) -> Floats:
        return self.bump.grid(self.centres[theta != 0], theta[theta != 0], xs, ys)


class LatticeSums:
    """Σ weight·bump among the points themselves. Each strip of them meets only the nodes nearby."""

    def __init__(self, lattice: Lattice, points: Floats) -> None:
        self.shape = len(lattice.nodes[1]), len(lattice.nodes[0])
        strips: Sequence[Indices | slice] = [slice(None)]
        if len(points) > 1500:  # on fewer, strips cost more than they save
            count = min(len(points) // 400, self.shape[0] // 10)
            strips = np.array_split(np.argsort(points[:, 1]), count)
        reach, self.strips = 6 * math.sqrt(lattice.sigma2), []
        for rows in strips:
            xs, ys = points[rows].T
            ends = ys.min() - lattice.origin[1] - reach, ys.max() - lattice.origin[1] + reach
            near = slice(*lattice.nodes[1].searchsorted(ends))
            self.strips.append((rows, near, lattice.features(0, xs), lattice.features(1, ys, near)))

    def __call__(self, weights: Floats) -> Floats:
        heights, sums = np.zeros(self.shape), np.empty(len(weights))
        for rows, near, across, up in self.strips:
            used = (own := weights[rows]).nonzero()[0]
            heights[near] += (up[used].T * own[used]) @ across[used]
        for rows, near, across, up in self.strips:
            sums[rows] = np.vecdot(up @ heights[near], across)
        return sums


class Gram:
    """The kernel matrix of the training points, too large to store: blocks and products of it."""

    def __init__(self, kernel: Gaussian | Landmarks, model: Bumps, points: Floats) -> None:
        self.points, self.bump, self.centres = points, model.bump, model.centres
        self.landmarks = isinstance(kernel, Landmarks)
        self.sample = np.arange(0, len(points), 1 + len(points) // 16)
        self.height = (
            max(1.0, self.block(self.sample, self.sample).max()) if self.landmarks else 1.0
        )

    @cached_property
    def _sums(self) -> LatticeSums | None:
        lattice = Lattice.around(self.points, self.bump.sigma2, padding=4.1)
        return (
            LatticeSums(lattice, self.points) if lattice and self.centres is self.points else None
        )

    def _sum(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        used = weights.nonzero()[0]
        if self._sums is None or len(used) < 8:
            return self.bump.sum(centres[used], weights[used], points)
        return self._sums(weights)

    def times(self, beta: Floats) -> tuple[Floats, Floats]:
        """The weights of the bumps that β = y·α stands for, and the scores Kβ."""
        theta = self._sum(self.points, beta, self.centres) if self.landmarks else beta
        return theta, self._sum(self.centres, theta, self.points)

    def block(self, rows: Indices, columns: Indices) -> Floats:
        a, b = self.points[rows], self.points[columns]
        if self.landmarks:
            return self.bump(a, self.centres) @ self.bump(b, self.centres).T
        return self.bump(a, b)
