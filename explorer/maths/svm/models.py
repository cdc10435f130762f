"""A kernel as a weighted sum of bumps, and the matrix of those bumps at the points."""

from functools import cached_property

import numpy as np

from explorer.maths.arrays import Floats, Indices
from explorer.maths.kernels import Gaussian, Landmarks, Lattice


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
    def _lattice(self) -> tuple[Floats, Floats] | None:
        lattice = Lattice.around(self.points, self.bump.sigma2, padding=4.1)
        if lattice is None or self.centres is not self.points:
            return None
        return lattice.features(0, self.points[:, 0]), lattice.features(1, self.points[:, 1])

    def _sum(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        used = weights.nonzero()[0]
        if self._lattice is None or len(used) < 8:
            return self.bump.sum(centres[used], weights[used], points)
        across, up = self._lattice
        heights = (up[used].T * weights[used]) @ across[used]
        return np.vecdot(up @ heights, across)

    def times(self, beta: Floats) -> tuple[Floats, Floats]:
        """The weights of the bumps that β = y·α stands for, and the scores Kβ."""
        theta = self._sum(self.points, beta, self.centres) if self.landmarks else beta
        return theta, self._sum(self.centres, theta, self.points)

    def block(self, rows: Indices, columns: Indices) -> Floats:
        a, b = self.points[rows], self.points[columns]
        if self.landmarks:
            return self.bump(a, self.centres) @ self.bump(b, self.centres).T
        return self.bump(a, b)
