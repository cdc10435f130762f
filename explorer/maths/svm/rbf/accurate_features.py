"""Explicit features φ whose dot products give K more accurately than K's own floats do."""

import decimal
import math

import numpy as np

from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats, decimals
from explorer.maths.numerics.cholesky import pivoted_cholesky
from explorer.maths.numerics.gaussian import gaussian_matrix
from explorer.maths.numerics.lattice import quadrature_scale
from explorer.maths.numerics.qr import qr_factor
from explorer.maths.svm.dual import Pausable
from explorer.maths.svm.rbf.kernel_matrix import KernelMatrix

# Limits on time and memory.
MAX_POINTS_IN_DECIMALS = 300
MAX_FEATURES = 1000
MAX_ENTRIES = 10_000_000  # of φ, of which the active-set solver holds several copies

FLOAT_FACTOR_ERROR = 1e-14  # about the least that a Cholesky factor in floats can reach

# These give a Gaussian to 24 digits.
DECIMAL_FACTOR_ERROR = 1e-24
DECIMAL_DIGITS = 36
NODE_SPACING = 0.29  # in σ
NODE_PADDING = 5.3  # in σ, past the points


def accurate_features(matrix: KernelMatrix, *, min_squared_size: float) -> Pausable[Floats | None]:
    """φ, of shape (features, n), or None if it would be too large.

    A feature whose square stays below `min_squared_size` may be left out.
    """
    if matrix.has_landmarks:
        return (yield from _landmark_features(matrix))
    if len(matrix.points) <= MAX_POINTS_IN_DECIMALS:
        return (yield from _decimal_cholesky_features(matrix.gaussian, matrix.points))
    return (yield from _lattice_features(matrix.gaussian, matrix.points, min_squared_size))


def _landmark_features(matrix: KernelMatrix) -> Pausable[Floats | None]:
    """The landmarks' own features, rotated into as few dimensions as they fill."""
    if not matrix.centres_are_points:
        return qr_factor(matrix.gaussian(matrix.centres, matrix.points))
    for factor in matrix.gaussian.factors(matrix.points, MAX_FEATURES):
        if factor.residual_diagonal.max() <= FLOAT_FACTOR_ERROR:
            # The features are rowsᵀ·rows = Q·R·rows, and Q changes no dot product.
            return qr_factor(factor.rows.T) @ factor.rows
        yield
    return None


def _decimal_cholesky_features(gaussian: Gaussian, points: Floats) -> Pausable[Floats]:
    """A Cholesky factor of K, worked out in decimals and then rounded."""
    exact_points = decimals(points)
    gamma = decimal.Decimal(gaussian.gamma)

    def kernel_row(index: int) -> Floats:
        return np.exp(-gamma * np.square(exact_points - exact_points[index]).sum(axis=1))

    factors = pivoted_cholesky(
        kernel_row, decimals(np.ones(len(points))), len(points), negligible=0
    )
    while True:
        # The context must not span the yield, or the caller would inherit it.
        with decimal.localcontext(prec=DECIMAL_DIGITS):
            factor = next(factors)
        if factor.residual_diagonal.max() <= DECIMAL_FACTOR_ERROR:
            return factor.rows.astype(float)
        yield


def _lattice_features(
    gaussian: Gaussian, points: Floats, min_squared_size: float
) -> Pausable[Floats | None]:
    """Products of features along x and along y, since a Gaussian is a product of one per axis."""
    max_features = min(MAX_FEATURES, MAX_ENTRIES / len(points))
    features_by_axis = []
    for values in points.T:
        features = _axis_features(values, gaussian.sigma2, max_features)
        if features is None:
            return None
        features_by_axis.append(features)
        yield
    x_features, y_features = features_by_axis
    sizes = np.outer(np.abs(x_features).max(axis=1), np.abs(y_features).max(axis=1))
    i, j = np.nonzero(sizes**2 > min_squared_size)
    if len(i) > max_features:
        return None
    return x_features[i] * y_features[j]


def _axis_features(values: Floats, sigma2: float, max_nodes: float) -> Floats | None:
    """(features, n) for one axis: those of a finer `Lattice`, rotated to their principal axes."""
    positions = (values - values.min()) / math.sqrt(sigma2)
    node_count = (positions.max() + 2 * NODE_PADDING) / NODE_SPACING
    if node_count > max_nodes:
        return None
    nodes = np.arange(math.ceil(node_count) + 1) * NODE_SPACING - NODE_PADDING
    features = gaussian_matrix([positions], [nodes], gamma=1.0)
    features *= quadrature_scale(NODE_SPACING)
    principal_axes = np.linalg.svd(qr_factor(features), full_matrices=False).Vh
    return principal_axes @ features.T
