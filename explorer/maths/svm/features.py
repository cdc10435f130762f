"""A kernel as a few explicit features. Points may be floats, or decimals for exact work."""

import decimal
import math
from functools import lru_cache

import numpy as np

from explorer.maths.features import Monomials, expand_products
from explorer.maths.kernels import BLOCK, Gaussian, Landmarks, Linear, Polynomial
from explorer.maths.numerics.arrays import Floats, decimals
from explorer.maths.numerics.cholesky import pivoted_cholesky

HIGHEST_TURNED = 10  # past this degree, finding the turn takes too long


class Features:
    """f(x) = θ·(φ(x) − origin) + intercept. The origin, a typical φ, keeps the sums small.

    Far from 0, a polynomial's monomials are too nearly parallel for floats. Its φ is then built
    from powers of x − centre, and turned so that every distance in feature space stays the same.
    """

    def __init__(self, kernel: Linear | Polynomial | Landmarks, points: Floats) -> None:
        self.kernel, self.centre = kernel, np.zeros(2)
        self.turn: Floats | None = None
        if not isinstance(kernel, Landmarks):
            farthest = points[[np.abs(points).argmax() // 2]]
            Polynomial(getattr(kernel, "degree", 1))(farthest, farthest)  # raises on overflow
        if isinstance(kernel, Polynomial) and kernel.degree <= HIGHEST_TURNED:
            centre, unit = zip(*map(_centre_and_unit, points.T), strict=True)
            if any(centre):
                self.centre, self.turn = np.array(centre), _turn(kernel, centre, unit)
        sample = np.sort(self._turned(self._plain(points[:: 1 + len(points) // 32])))
        self.origin = sample[:, sample.shape[1] // 2]

    def _plain(self, points: Floats) -> Floats:
        like = decimals if points.dtype == object else np.asarray
        if isinstance(self.kernel, Linear):
            return np.ascontiguousarray(points.T)
        if isinstance(self.kernel, Landmarks):
            return like(Gaussian(self.kernel.sigma2)(np.array(self.kernel.centres), points))
        i, j, scale = self.kernel.monomials()
        size, axes = self.kernel.degree + 1, (points - like(self.centre)).T
        across, up = (np.vander(axis, size, True).T.copy() for axis in axes)
        return across[i] * up[j] * like(scale)[:, None]

    def _turned(self, plain: Floats) -> Floats:
        if self.turn is None:
            return plain
        return (decimals(self.turn) if plain.dtype == object else self.turn) @ plain

    def columns(self, points: Floats) -> Floats:
        """φ(x) − origin, a column for each point."""
        return self._turned(self._plain(points)) - self.origin[:, None]

    def exact_sum(self, points: Floats, weights: Floats) -> Floats:
        """Σ weight·φ(x), for weights that are decimals."""
        return self._turned(self._plain(decimals(points)) @ weights)

    def bias(self, theta: Floats, intercept: float) -> float:
        """The b of f(x) = θ·φ(x) + b, for the kernel's own φ."""
        if self.turn is None:
            return intercept - float(theta @ self.origin)
        return intercept + float(self.at(theta, np.zeros((1, 2)))[0])

    def at(self, theta: Floats, points: Floats) -> Floats:
        blocks = np.array_split(points, 1 + len(points) * len(theta) // BLOCK)
        return np.concatenate([theta @ self.columns(block) for block in blocks])

    def grid(self, theta: Floats, xs: Floats, ys: Floats) -> Floats:
        if isinstance(self.kernel, Linear):
            return np.add.outer(theta[1] * (ys - self.origin[1]), theta[0] * (xs - self.origin[0]))
        if isinstance(self.kernel, Landmarks):
            field = Gaussian(self.kernel.sigma2).grid(np.array(self.kernel.centres), theta, xs, ys)
        else:
            size = self.kernel.degree + 1
            table = self._table(self.kernel, theta)
            xs, ys = xs - self.centre[0], ys - self.centre[1]
            field = np.vander(ys, size, True) @ table @ np.vander(xs, size, True).T
        return field - theta @ self.origin

    def weights_about(self, theta: Floats, centre: Floats) -> Floats:
        """θ·(φ(x) − origin) as weights on the monomials of x − centre, in `Monomials`' order."""
        if isinstance(self.kernel, Landmarks):
            raise ValueError("Landmark features are no polynomial.")
        if isinstance(self.kernel, Linear):
            return np.append(theta @ (centre - self.origin), theta)
        degree = self.kernel.degree
        table = self._table(self.kernel, theta)
        table[0, 0] = -theta @ self.origin
        across, up = (
            expand_products(np.full(degree, root), np.ones(degree)) for root in self.centre - centre
        )
        i, j = Monomials(2, degree).powers.T
        return (up @ table @ across.T)[j, i]

    def _table(self, kernel: Polynomial, theta: Floats) -> Floats:
        """Entry [j, i] is the weight of x₁ⁱx₂ʲ in θ·φ(x), with x measured from `self.centre`."""
        i, j, scale = kernel.monomials()
        table = np.zeros((kernel.degree + 1, kernel.degree + 1))
        table[j, i] = scale * (theta if self.turn is None else theta @ self.turn)
        return table


def _centre_and_unit(values: Floats) -> tuple[float, float]:
    """The middle and span of the values, rounded so that most edits leave them as they are."""
    low, high = float(values.min()), float(values.max())
    unit = 2.0 ** math.ceil(math.log2(max(high - low, math.ulp(high), 1e-300)))
    return 0.0 if low <= 0 <= high else round(4 * (low + high) / unit) * unit / 8, unit


@lru_cache(maxsize=8)
def _turn(kernel: Polynomial, centre: tuple[float, ...], unit: tuple[float, ...]) -> Floats:
    """A triangle R with RᵀR = MᵀM, where φ(x) − φ(centre) = M·φ(x − centre)."""
    *powers, scale = kernel.monomials()
    size = kernel.degree + 1
    with decimal.localcontext(prec=40 + int(4 * size * math.log10(2 + max(map(abs, centre))))):
        shift, sizes = np.outer(decimals(scale), 1 / decimals(scale)), decimals(scale)
        for power, at, span in zip(powers, decimals(centre), decimals(unit), strict=True):
            binomial = decimals(np.eye(size))  # row k: the weights of (x + at)ᵏ
            for k in range(1, size):
                binomial[k] = np.roll(binomial[k - 1], 1) + at * binomial[k - 1]
            shift, sizes = shift * binomial[np.ix_(power, power)], sizes * span**power
        shift *= sizes  # so that the pivots go by how much each term varies over the points
        gram = shift.T @ shift
        *_, (rows, _, _) = pivoted_cholesky(gram.__getitem__, gram.diagonal(), len(gram), dust=0)
        return np.asarray(rows / sizes, float)
