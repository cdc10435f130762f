"""What a kernel means for given points: a few explicit features, or a weighted sum of bumps."""

from functools import cached_property

import numpy as np

from explorer.maths.arrays import Floats, Indices
from explorer.maths.kernels import BLOCK, Gaussian, Landmarks, Lattice, Linear, Polynomial


class Features:
    """f(x) = θ·(φ(x) − origin) + intercept. The origin, a typical φ, keeps the sums small."""

    def __init__(self, kernel: Linear | Polynomial | Landmarks, points: Floats) -> None:
        self.kernel = kernel
        if not isinstance(kernel, Landmarks):
            farthest = points[[np.abs(points).argmax() // 2]]
            Polynomial(getattr(kernel, "degree", 1))(farthest, farthest)  # raises on overflow
        sample = np.sort(self._features(points[:: 1 + len(points) // 32]))
        self.origin = sample[:, sample.shape[1] // 2]

    def _features(self, points: Floats) -> Floats:
        if isinstance(self.kernel, Linear):
            return np.ascontiguousarray(points.T)
        if isinstance(self.kernel, Landmarks):
            return Gaussian(self.kernel.sigma2)(np.array(self.kernel.centres), points)
        i, j, scale = self.kernel.monomials()
        across, up = (np.vander(axis, self.kernel.degree + 1, True).T.copy() for axis in points.T)
        return across[i] * up[j] * scale[:, None]

    def columns(self, points: Floats) -> Floats:
        """φ(x) − origin, a column for each point."""
        return self._features(points) - self.origin[:, None]

    def at(self, theta: Floats, points: Floats) -> Floats:
        blocks = np.array_split(points, 1 + len(points) * len(theta) // BLOCK)
        return np.concatenate([theta @ self.columns(block) for block in blocks])

    def grid(self, theta: Floats, xs: Floats, ys: Floats) -> Floats:
        if isinstance(self.kernel, Linear):
            return np.add.outer(theta[1] * (ys - self.origin[1]), theta[0] * (xs - self.origin[0]))
        if isinstance(self.kernel, Landmarks):
            field = Gaussian(self.kernel.sigma2).grid(np.array(self.kernel.centres), theta, xs, ys)
        else:
            i, j, scale = self.kernel.monomials()
            size = self.kernel.degree + 1
            table = np.zeros((size, size))
            table[j, i] = theta * scale
            field = np.vander(ys, size, True) @ table @ np.vander(xs, size, True).T
        return field - theta @ self.origin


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
