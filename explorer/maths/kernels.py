"""Kernels: how alike two points are. `kernel(a, b)` has a row for each point of a."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.numerics.cholesky import pivoted_cholesky
from explorer.maths.numerics.overflow import RangeError

BLOCK = 100_000  # entries of a temporary matrix: large sums are taken a block at a time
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
            raise RangeError("The kernel's values are too large. Scale the points first.")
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
        if not 1e-300 <= self.sigma2 <= 1e300:
            raise RangeError("σ² must be a positive number, from 1e-300 to 1e300.")

    @property
    def gamma(self) -> float:
        """γ = 1/2σ², the parameter that LIBSVM takes."""
        return 0.5 / self.sigma2

    def __call__(self, a: Floats, b: Floats) -> Floats:
        return _bumps(np.asarray(a, float).T, np.asarray(b, float).T, self.gamma)

    def factors(self, points: Floats, most: int) -> Iterator[tuple[Floats, list[int], Floats]]:
        """Ever better low-rank factors of the kernel matrix, as `pivoted_cholesky` gives them."""
        axes = np.ascontiguousarray(points.T)
        return pivoted_cholesky(
            lambda i: _bumps(axes[:, i], axes, self.gamma), np.ones(len(points)), most
        )

    def sum(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        """Σ weight·bump at each point, in little memory."""
        if len(points) * len(centres) <= BLOCK:
            return self(points, centres) @ weights
        sums, reach = np.empty(len(points)), 9 * math.sqrt(self.sigma2)
        for strip in np.array_split(np.argsort(points[:, 0]), 1 + len(points) // 128):
            here = points[strip]
            near = ((centres >= here.min(0) - reach) & (centres <= here.max(0) + reach)).all(1)
            sums[strip] = self(here, centres[near]) @ weights[near]
        return sums

    def grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """Σ weight·bump on a grid, of shape (len(ys), len(xs)). A bump separates by axis."""
        cx, cy = np.asarray(centres, float).reshape(-1, 2).T
        xs, ys = np.asarray(xs, float), np.asarray(ys, float)
        lattice = Lattice.around(np.column_stack([cx, cy]), self.sigma2, padding=6)
        if lattice is None:
            return (_bumps([ys], [cy], self.gamma) * weights) @ _bumps([cx], [xs], self.gamma)
        heights = (lattice.features(1, cy).T * weights) @ lattice.features(0, cx)
        return lattice.features(1, ys) @ heights @ lattice.features(0, xs).T


@dataclass(frozen=True, eq=False)
class Lattice:
    """Evenly spaced nodes that stand in for any number of Gaussian bumps.

    On one axis, exp(−(x − z)²/2σ²) is a constant times ∫ exp(−(x − t)²/σ²)·exp(−(z − t)²/σ²) dt.
    Summing over nodes t that are ⅜σ apart gives that integral to 15 digits.
    """

    sigma2: float
    origin: Floats
    nodes: list[Floats]

    @classmethod
    def around(cls, points: Floats, sigma2: float, padding: float) -> "Lattice | None":
        """Nodes reaching `padding` σ past the points, or None where they would save no work."""
        if len(points) < 100:
            return None
        axes, step = np.ascontiguousarray(points.T), 0.375 * math.sqrt(sigma2)
        origin, extra = axes.min(1), math.ceil(padding / 0.375)
        spans = axes.max(1) - origin
        if spans.max() > step * min(len(points) / 3, 350):
            return None
        return cls(sigma2, origin, [np.arange(-extra, s / step + extra) * step for s in spans])

    def features(self, axis: int, values: Floats, which: slice = slice(None)) -> Floats:
        """A row for each value. Dot products of rows are the kernel's values along that axis."""
        rows = _bumps([values - self.origin[axis]], [self.nodes[axis][which]], 1 / self.sigma2)
        rows *= math.sqrt(0.375 * math.sqrt(2 / math.pi))
        return rows


def _bumps(a: Floats | list[Floats], b: Floats | list[Floats], gamma: float) -> Floats:
    """exp(−γ·distance²) for points given axis by axis. Differences keep every digit."""
    with np.errstate(over="ignore"):
        first, *others = (np.subtract.outer(u, v) for u, v in zip(a, b, strict=True))
        first *= first
        for other in others:
            first += np.square(other, out=other)
        first *= -gamma
    return np.exp(first.clip(-FAINT, 0, out=first), out=first)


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
            raise RangeError("Landmarks must have finite coordinates.")

    def __call__(self, a: Floats, b: Floats) -> Floats:
        bump, centres = Gaussian(self.sigma2), np.array(self.centres or b)
        return bump(a, centres) @ bump(centres, b)


Kernel = Linear | Polynomial | Gaussian | Landmarks
