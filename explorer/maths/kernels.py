"""Kernels: how alike two points are. `kernel(a, b)` has a row for each point of a."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.arrays import Floats, Indices

BLOCK = 250_000  # entries of a temporary matrix: large sums are taken a block at a time
FAINT = 100.0  # bumps stop falling at exp(−100), since subnormal numbers are very slow


@dataclass(frozen=True)
class Linear:
    """x·z."""

    def __call__(self, a: Floats, b: Floats) -> Floats:
        return np.asarray(a, float) @ np.asarray(b, float).T


@dataclass(frozen=True)
class Polynomial:
    """(x·z + 1)^degree: the dot product of all monomials up to that degree, suitably scaled."""

    degree: int

    def __post_init__(self) -> None:
        if not (self.degree >= 1 and float(self.degree).is_integer()):
            raise ValueError("The degree must be a whole number, 1 or more.")
        object.__setattr__(self, "degree", int(self.degree))

    def __call__(self, a: Floats, b: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            values = (Linear()(a, b) + 1) ** self.degree
        if not np.isfinite(values).all():
            raise ValueError("The kernel's values are too large. Scale the points first.")
        return values

    def monomials(self) -> tuple[Indices, Indices, Floats]:
        """Powers i and j, and the scale, of each feature scale·x₁ⁱx₂ʲ but the constant one."""
        d = self.degree
        i, j = zip(*[(i, k - i) for k in range(1, d + 1) for i in range(k + 1)], strict=True)
        counts = [math.comb(d, p) * math.comb(d - p, q) for p, q in zip(i, j, strict=True)]
        return np.array(i), np.array(j), np.sqrt(np.array(counts, float))


@dataclass(frozen=True)
class Gaussian:
    """exp(−‖x − z‖²/2σ²): a bump of height 1 around each point."""

    sigma2: float

    def __post_init__(self) -> None:
        if not 0 < self.sigma2 < math.inf:
            raise ValueError("σ² must be a positive number.")

    @property
    def gamma(self) -> float:
        """γ = 1/2σ², the parameter that LIBSVM takes."""
        return 0.5 / self.sigma2

    def __call__(self, a: Floats, b: Floats) -> Floats:
        a, b = np.asarray(a, float), np.asarray(b, float)
        squares = np.zeros((len(a), len(b)))
        with np.errstate(over="ignore"):
            for u, v in zip(a.T, b.T, strict=True):
                squares += np.subtract.outer(u, v) ** 2
            return np.exp(-np.minimum(squares * self.gamma, FAINT))

    def sum(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        """Σ weight·bump at each point."""
        blocks = np.array_split(points, 1 + len(points) * len(centres) // BLOCK)
        return np.concatenate([self(block, centres) @ weights for block in blocks])

    def grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """Σ weight·bump on a grid, of shape (len(ys), len(xs)). A bump separates by axis."""
        centres = np.asarray(centres, float).reshape(-1, 2)
        across = self(centres[:, :1], np.asarray(xs)[:, None])
        return (self(np.asarray(ys)[:, None], centres[:, 1:]) * weights) @ across


@dataclass(frozen=True)
class Landmarks:
    """The dot product of the features fⱼ = Gaussian(x, centre j).

    With no centres, every training point is one: in `kernel(a, b)`, the points of b.
    """

    sigma2: float
    centres: tuple[tuple[float, float], ...] = ()

    def __post_init__(self) -> None:
        Gaussian(self.sigma2)
        object.__setattr__(self, "centres", tuple((float(x), float(y)) for x, y in self.centres))
        if not np.isfinite(self.centres).all():
            raise ValueError("Landmarks must have finite coordinates.")

    def __call__(self, a: Floats, b: Floats) -> Floats:
        bump, centres = Gaussian(self.sigma2), np.array(self.centres or b)
        return bump(a, centres) @ bump(centres, b)


Kernel = Linear | Polynomial | Gaussian | Landmarks
