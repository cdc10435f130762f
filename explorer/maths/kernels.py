"""Kernels: k(x, z) = φ(x)·φ(z), the dot product of two points' features.

A point is a row. `kernel(a, b)` is the kernel matrix, of shape (len(a), len(b)).
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices, Mask
from explorer.maths.numerics.cholesky import LowRankFactor, pivoted_cholesky
from explorer.maths.numerics.gaussian import gaussian_matrix, gaussian_sum
from explorer.maths.numerics.lattice import FEATURE_REACH, Lattice
from explorer.maths.numerics.overflow import RangeError


@dataclass(frozen=True)
class Linear:
    """k(x, z) = x·z."""

    def __call__(self, a: Floats, b: Floats) -> Floats:
        return np.asarray(a, float) @ np.asarray(b, float).T


@dataclass(frozen=True)
class Polynomial:
    """k(x, z) = (x·z + 1)^degree. Its features are the monomials up to that degree, scaled."""

    degree: int

    def __post_init__(self) -> None:
        if not (self.degree >= 1 and float(self.degree).is_integer()):
            raise ValueError("The degree must be a whole number, 1 or more.")
        object.__setattr__(self, "degree", int(self.degree))

    def __call__(self, a: Floats, b: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            values = (Linear()(a, b) + 1) ** self.degree
        if not np.isfinite(values).all():
            raise RangeError("The kernel's values are too large. Scale the points first.")
        return values

    def monomials(self) -> tuple[Indices, Indices, Floats]:
        """The arrays i, j and scale of the features scale·x₁ⁱx₂ʲ, without the constant one."""
        degree = self.degree
        powers = [(i, total - i) for total in range(1, degree + 1) for i in range(total + 1)]
        multinomials = [math.comb(degree, i) * math.comb(degree - i, j) for i, j in powers]
        x1_powers, x2_powers = zip(*powers, strict=True)
        return np.array(x1_powers), np.array(x2_powers), np.sqrt(np.array(multinomials, float))


@dataclass(frozen=True)
class Gaussian:
    """k(x, z) = exp(−‖x − z‖²/2σ²), also called the radial basis function (RBF) kernel."""

    sigma2: float

    def __post_init__(self) -> None:
        _check_sigma2(self.sigma2)

    @property
    def gamma(self) -> float:
        """γ = 1/2σ², the parameter that LIBSVM takes."""
        return 0.5 / self.sigma2

    def __call__(self, a: Floats, b: Floats) -> Floats:
        return gaussian_matrix(np.asarray(a, float).T, np.asarray(b, float).T, self.gamma)

    def factors(
        self, points: Floats, max_rank: int, start: LowRankFactor | None = None
    ) -> Iterator[LowRankFactor]:
        """Yield factors of rising rank that approximate the points' kernel matrix."""
        axes = np.ascontiguousarray(points.T)

        def kernel_row(index: int) -> Floats:
            return gaussian_matrix(axes[:, index], axes, self.gamma)

        return pivoted_cholesky(kernel_row, np.ones(len(points)), max_rank, start=start)

    def updated_factor(self, factor: LowRankFactor, points: Floats, moved: Mask) -> LowRankFactor:
        """The factor after some points have moved. It ends before the first pivot that has."""
        pivots = list(takewhile(lambda pivot: not moved[pivot], factor.pivots))
        rows = factor.rows[: len(pivots)].copy()
        rows[:, moved] = np.linalg.solve(rows[:, pivots].T, self(points[pivots], points[moved]))
        return LowRankFactor(rows, pivots, 1 - np.einsum("rn,rn->n", rows, rows))

    def sum(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        """Σⱼ weightⱼ·k(x, centreⱼ) at each point x."""
        centres = np.asarray(centres, float)
        return gaussian_sum(centres, weights, np.asarray(points, float), self.sigma2)

    def grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """The same sum on a grid in the plane, of shape (len(ys), len(xs))."""
        centres = np.asarray(centres, float).reshape(-1, 2)
        xs = np.asarray(xs, float)
        ys = np.asarray(ys, float)
        lattice = Lattice.around(centres, self.sigma2, padding=FEATURE_REACH)
        if lattice is not None:
            return lattice.grid(centres, weights, xs, ys)
        # A Gaussian in the plane is one along x times one along y.
        along_x = gaussian_matrix([centres[:, 0]], [xs], self.gamma)
        along_y = gaussian_matrix([ys], [centres[:, 1]], self.gamma)
        return (along_y * weights) @ along_x


@dataclass(frozen=True)
class Landmarks:
    """One feature per landmark: φⱼ(x) = exp(−‖x − centreⱼ‖²/2σ²).

    With no centres, every training point is a landmark: in `kernel(a, b)`, the points of b.
    """

    sigma2: float
    centres: tuple[tuple[float, float], ...] = ()

    def __post_init__(self) -> None:
        _check_sigma2(self.sigma2)
        object.__setattr__(self, "centres", tuple((float(x), float(y)) for x, y in self.centres))
        if not np.isfinite(self.centres).all():
            raise RangeError("Landmarks must have finite coordinates.")

    def __call__(self, a: Floats, b: Floats) -> Floats:
        gaussian = Gaussian(self.sigma2)
        centres = np.array(self.centres or b)
        return gaussian(a, centres) @ gaussian(centres, b)


Kernel = Linear | Polynomial | Gaussian | Landmarks


def _check_sigma2(sigma2: float) -> None:
    if not 1e-300 <= sigma2 <= 1e300:
        raise RangeError("σ² must be a positive number, from 1e-300 to 1e300.")
