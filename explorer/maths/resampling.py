"""The distribution that some points seem to come from, so as to draw another sample from it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from explorer.maths.features import Monomials
from explorer.maths.least_squares import LeastSquaresFit, fit_least_squares
from explorer.maths.numerics.arrays import Floats, Indices, ReadOnlyArrays
from explorer.maths.numerics.overflow import RangeError

_MAX_DEGREE = {1: 9, 2: 4}  # by the number of inputs: enough for the trends that people draw
_MAX_FITTED_POINTS = 5000  # more would not change the trend visibly
_DEFAULT_NOISE = 0.15  # as a share of the spread, for points that show no noise of their own
_ROUNDING = 1e-9  # residuals below this share of the spread are not noise
_MIN_SSE = 1e-300  # keeps the logarithm of a perfect fit finite
_MIN_CLUSTER = 4  # fewer points say nothing about the shape of their cluster


@dataclass(frozen=True, eq=False)
class NoisyTrend(ReadOnlyArrays):
    """Targets = trend + Gaussian noise. `trend` has shape (n,)."""

    trend: Floats
    noise: float
    model: LeastSquaresFit  # which gives the trend at any other input

    def sample(self, random: Generator) -> Floats:
        return self.trend + random.normal(0, self.noise, len(self.trend))


def estimate_trend(inputs: Floats, targets: Floats) -> NoisyTrend:
    """The polynomial that the evidence supports, and the spread of the targets about it.

    The degree is chosen by the Bayesian information criterion, so the trend does not depend on
    the model on show, which may well be following the noise.
    """
    rows = np.random.default_rng(0).permutation(len(targets))[:_MAX_FITTED_POINTS]
    count = len(rows)
    spread = float(targets.std()) or 1.0
    rounding_sse = count * (_ROUNDING * spread) ** 2

    def information_criterion(fit: LeastSquaresFit) -> float:
        # The last factor corrects the penalty for small samples.
        penalty = fit.rank * math.log(count) * count / max(count - fit.rank, 1)
        return count * math.log(max(fit.sse, rounding_sse, _MIN_SSE)) + penalty

    best = min(_polynomial_fits(inputs[rows], targets[rows]), key=information_criterion)
    if best.sse <= rounding_sse or count == best.rank:
        return NoisyTrend(best.predict(inputs), _DEFAULT_NOISE * spread, best)
    return NoisyTrend(best.predict(inputs), math.sqrt(best.sse / (count - best.rank)), best)


def _polynomial_fits(inputs: Floats, targets: Floats) -> Iterator[LeastSquaresFit]:
    """The line, then higher degrees while about half of the points are left to judge them by."""
    count, width = inputs.shape
    yield fit_least_squares(inputs, targets, Monomials(width, 1))
    for degree in range(2, _MAX_DEGREE[width] + 1):
        features = Monomials(width, degree)
        if 2 * len(features) > count + 1:
            return
        try:
            yield fit_least_squares(inputs, targets, features)
        except RangeError:
            return


@dataclass(frozen=True, eq=False)
class GaussianClusters(ReadOnlyArrays):
    """The Gaussian cluster that each of n points belongs to."""

    means: Floats  # (n, 2)
    factors: Floats  # (n, 2, 2): the covariance is factor @ factor.T

    def sample(self, random: Generator) -> Floats:
        noise = random.normal(size=self.means.shape)
        return self.means + np.einsum("nij,nj->ni", self.factors, noise)


def estimate_clusters(positions: Floats, classes: Indices) -> GaussianClusters:
    """Cover each class with small Gaussian clusters, which follow a shape such as a moon."""
    spread = positions.std(axis=0)
    spread[spread == 0] = 1.0
    standardised = (positions - positions.mean(axis=0)) / spread
    means = positions.copy()
    factors = np.tile(np.diag(_DEFAULT_NOISE * spread), (len(positions), 1, 1))
    for class_index in np.unique(classes):
        members = np.flatnonzero(classes == class_index)
        if len(members) < 2 * _MIN_CLUSTER:
            continue
        size_limit = max(2 * _MIN_CLUSTER, math.isqrt(len(members)))
        for rows in _median_splits(standardised, members, size_limit):
            variances, axes = np.linalg.eigh(np.cov(standardised[rows].T))
            means[rows] = positions[rows].mean(axis=0)
            factors[rows] = spread[:, None] * axes * np.sqrt(variances.clip(min=0))
    return GaussianClusters(means, factors)


def _median_splits(positions: Floats, rows: Indices, size_limit: int) -> Iterator[Indices]:
    """Halve the rows along their widest axis until each part has fewer than `size_limit`."""
    if len(rows) < size_limit:
        yield rows
        return
    axis = positions[rows].std(axis=0).argmax()
    ordered = rows[positions[rows, axis].argsort()]
    for half in np.array_split(ordered, 2):
        yield from _median_splits(positions, half, size_limit)
