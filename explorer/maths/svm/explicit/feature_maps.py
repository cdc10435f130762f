"""The features φ(x) of each kernel that has few enough to write out.

The solver's score is f(x) = θ·(φ(x) − origin) + intercept. The origin is a typical φ, and
subtracting it keeps the sums small when the points are far from 0. It changes only the constant
term: `bias` converts the intercept to the textbook's b.
"""

from abc import ABC, abstractmethod

import numpy as np

from explorer.maths.features import Monomials, expand_products
from explorer.maths.kernels import Gaussian, Landmarks, Linear, Polynomial
from explorer.maths.numerics.arrays import Floats, decimals
from explorer.maths.numerics.gaussian import MAX_BLOCK_ENTRIES
from explorer.maths.svm.explicit.recentring import recentre

ORIGIN_SAMPLE_SIZE = 32  # the origin need only be typical, so a small sample's median will do


class FeatureMap(ABC):
    """φ for one kernel. Points are (m, 2), and features are (features, m)."""

    def __init__(self, training_points: Floats) -> None:
        sample = training_points[:: 1 + len(training_points) // ORIGIN_SAMPLE_SIZE]
        self.origin = np.sort(self._phi(sample), axis=1)[:, len(sample) // 2]

    @abstractmethod
    def _phi(self, points: Floats) -> Floats:
        """φ(x), a column for each point."""

    @abstractmethod
    def raw_grid(self, theta: Floats, xs: Floats, ys: Floats) -> Floats:
        """θ·(φ(x) − origin) on a grid, of shape (len(ys), len(xs))."""

    def columns(self, points: Floats) -> Floats:
        """φ(x) − origin, a column for each point."""
        return self._phi(points) - self.origin[:, None]

    def raw_scores(self, theta: Floats, points: Floats) -> Floats:
        """θ·(φ(x) − origin) for each point."""
        blocks = np.array_split(points, 1 + len(points) * len(theta) // MAX_BLOCK_ENTRIES)
        return np.concatenate([theta @ self.columns(block) for block in blocks])

    def exact_sum(self, points: Floats, weights: Floats) -> Floats:
        """Σ weight·φ(x) in decimals, for weights that are decimals."""
        return decimals(self._phi(points)) @ weights

    def bias(self, theta: Floats, intercept: float) -> float:
        """The b of f(x) = θ·φ(x) + b."""
        return intercept - float(theta @ self.origin)

    def score_rounding(self, theta: Floats) -> float:
        """The rounding in a new point's score, beyond what the solver's tolerance allows for."""
        return 0.0


class LinearMap(FeatureMap):
    """φ(x) = x."""

    def _phi(self, points: Floats) -> Floats:
        return np.ascontiguousarray(points.T)

    def raw_grid(self, theta: Floats, xs: Floats, ys: Floats) -> Floats:
        return np.add.outer(theta[1] * (ys - self.origin[1]), theta[0] * (xs - self.origin[0]))

    def weights_about(self, theta: Floats, centre: Floats) -> Floats:
        """The raw score's weights on 1 and the coordinates of x − centre."""
        return np.append(theta @ (centre - self.origin), theta)


class LandmarkMap(FeatureMap):
    """φ(x) has one Gaussian per landmark."""

    def __init__(self, kernel: Landmarks, training_points: Floats) -> None:
        self._gaussian = Gaussian(kernel.sigma2)
        self._landmarks = np.array(kernel.centres)
        super().__init__(training_points)

    def _phi(self, points: Floats) -> Floats:
        return self._gaussian(self._landmarks, points)

    def raw_grid(self, theta: Floats, xs: Floats, ys: Floats) -> Floats:
        return self._gaussian.grid(self._landmarks, theta, xs, ys) - theta @ self.origin


class PolynomialMap(FeatureMap):
    """φ(x) is the kernel's scaled monomials, or, far from 0, a mixture of those of x − centre.

    Both give the same SVM: see `recentring.py`.
    """

    def __init__(self, kernel: Polynomial, training_points: Floats) -> None:
        farthest = training_points[[np.abs(training_points).argmax() // 2]]
        kernel(farthest, farthest)  # raises RangeError if the kernel overflows
        self._degree = kernel.degree
        self._x1_powers, self._x2_powers, self._scales = kernel.monomials()
        self._centre, self._mixing = recentre(kernel, training_points)
        super().__init__(training_points)

    def _monomials(self, centred_points: Floats, scales: Floats) -> Floats:
        """(features, m), in floats or in decimals."""
        x1, x2 = (self._powers(axis).T.copy() for axis in centred_points.T)
        return x1[self._x1_powers] * x2[self._x2_powers] * scales[:, None]

    def _powers(self, values: Floats) -> Floats:
        return np.vander(values, self._degree + 1, increasing=True)

    def _phi(self, points: Floats) -> Floats:
        monomials = self._monomials(points - self._centre, self._scales)
        return monomials if self._mixing is None else self._mixing @ monomials

    def exact_sum(self, points: Floats, weights: Floats) -> Floats:
        centred_points = decimals(points) - decimals(self._centre)
        total = self._monomials(centred_points, decimals(self._scales)) @ weights
        return total if self._mixing is None else decimals(self._mixing) @ total

    def bias(self, theta: Floats, intercept: float) -> float:
        if self._mixing is None:
            return super().bias(theta, intercept)
        # The kernel's own φ(0) is 0, so b is the score there.
        return intercept + float(self.raw_scores(theta, np.zeros((1, 2)))[0])

    def raw_grid(self, theta: Floats, xs: Floats, ys: Floats) -> Floats:
        x_powers = self._powers(xs - self._centre[0])
        y_powers = self._powers(ys - self._centre[1])
        return y_powers @ self._weight_table(theta) @ x_powers.T - theta @ self.origin

    def weights_about(self, theta: Floats, centre: Floats) -> Floats:
        """The raw score's weights on the monomials of x − centre, in the order of `Monomials`."""
        table = self._weight_table(theta)
        table[0, 0] = -theta @ self.origin
        x1_shift, x2_shift = (
            expand_products(np.full(self._degree, root), np.ones(self._degree))
            for root in self._centre - centre
        )
        i, j = Monomials(2, self._degree).powers.T
        return (x2_shift @ table @ x1_shift.T)[j, i]

    def _weight_table(self, theta: Floats) -> Floats:
        """Entry [j, i] is the weight of x₁ⁱx₂ʲ in θ·φ(x), with x measured from the centre."""
        weights = theta if self._mixing is None else theta @ self._mixing
        table = np.zeros((self._degree + 1, self._degree + 1))
        table[self._x2_powers, self._x1_powers] = self._scales * weights
        return table


def feature_map_for(kernel: Linear | Polynomial | Landmarks, training_points: Floats) -> FeatureMap:
    if isinstance(kernel, Linear):
        return LinearMap(training_points)
    if isinstance(kernel, Polynomial):
        return PolynomialMap(kernel, training_points)
    return LandmarkMap(kernel, training_points)
