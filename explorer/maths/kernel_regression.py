"""Gaussian kernel ridge regression, with an intercept that is not penalised."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.numerics.overflow import squared_error

# Less ridge than this would let rounding in the kernel matrix decide the fit.
LEAST_RIDGE = 1e-10
UNEXPLAINED = 1e-13

_RIDGES = np.array([float(f"{m}e{power}") for power in range(-6, 3) for m in (1, 3)])
# A few points say little about their noise. The prior on log λ then keeps it near this.
_USUAL_RIDGE = 0.03
_PRIOR_WIDTH = 3.0
_MOST_RANK = 300  # of the kernel matrix whose spectrum is taken
_ROUGHLY = 1e-8  # a factor that misses less of K than this serves for every λ that is tried


@dataclass(frozen=True, eq=False)
class KernelRegression:
    """The function bias + Σ weight·kernel(x, centre)."""

    kernel: Gaussian
    centres: Floats
    weights: Floats
    bias: float
    predicted: Floats
    sse: float
    ridge: float  # the λ that was used

    def predict(self, inputs: Floats) -> Floats:
        return self.bias + self.kernel.sum(self.centres, self.weights, np.asarray(inputs, float))

    def predict_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.bias + self.kernel.grid(self.centres, self.weights, xs, ys)


def fit_kernel_regression(
    inputs: Floats, targets: Floats, kernel: Gaussian, ridge: float, intercept: bool = True
) -> KernelRegression:
    """Minimise squared error + ridge·αᵀKα over the functions bias + Σ αᵢ·kernel(x, xᵢ)."""
    if not 0 <= ridge < math.inf:
        raise ValueError("The ridge λ must be zero or a positive number.")
    inputs, targets = np.asarray(inputs, dtype=float), np.asarray(targets, dtype=float)
    ridge = max(ridge, LEAST_RIDGE)
    if not len(targets):
        return KernelRegression(kernel, inputs, targets, 0.0, targets, 0.0, ridge)
    level = float(targets.mean()) if intercept else 0.0
    # Past half the points, building a factor row by row costs more than solving with them all.
    factor = _low_rank(inputs, kernel, max(len(inputs) // 2, 50))
    if factor is None:
        centres, weights, bias = _solve_whole(inputs, targets - level, kernel, ridge, intercept)
    else:
        rows, pivots = factor
        coefficients, bias = _solve_factored(rows, targets - level, ridge, intercept)
        centres, weights = inputs[pivots], np.linalg.solve(rows[:, pivots], coefficients)
    bias += level
    predicted = bias + kernel.sum(centres, weights, inputs)
    sse = squared_error(predicted, targets)
    return KernelRegression(kernel, centres, weights, bias, predicted, sse, ridge)


def natural_ridge(
    inputs: Floats, targets: Floats, kernel: Gaussian, intercept: bool = True
) -> float:
    """The round λ that makes the targets most probable, by the marginal likelihood.

    The fit is the mean of a Gaussian process whose noise has λ times the signal's variance.
    """
    factor = _low_rank(inputs, kernel, _MOST_RANK, _ROUGHLY) if len(inputs) > _MOST_RANK else None
    if factor is None:
        # Bumps this narrow see only their neighbours, so one patch of the points will do.
        distances = np.square(inputs - np.median(inputs, axis=0)).sum(axis=1)
        patch = np.argsort(distances, kind="stable")[:_MOST_RANK]
        targets = targets[patch]
        values, vectors = np.linalg.eigh(kernel(inputs[patch], inputs[patch]))
        rows = (vectors * np.sqrt(values.clip(0))).T
    else:
        rows = factor[0]
    if intercept:
        rows = rows - rows.mean(axis=1, keepdims=True)
        targets = targets - targets[0]
        targets = targets - targets.mean()
    if not targets.any():
        return _USUAL_RIDGE
    targets = targets / np.abs(targets).max()
    # With K = FᵀF: yᵀ(K/λ + I)⁻¹y and log det(K/λ + I), from the spectrum of FFᵀ.
    values, vectors = np.linalg.eigh(rows @ rows.T)
    values = values.clip(0)
    explained = np.square(vectors.T @ (rows @ targets)) / (values + _RIDGES[:, None])
    misfit = np.maximum(targets @ targets - explained.sum(axis=1), LEAST_RIDGE)
    complexity = np.log1p(values / _RIDGES[:, None]).sum(axis=1)
    freedom = len(targets) - 1 if intercept else len(targets)
    prior = np.square(np.log(_RIDGES / _USUAL_RIDGE) / _PRIOR_WIDTH)
    return float(_RIDGES[np.argmin(freedom * np.log(misfit) + complexity + prior)])


def _low_rank(
    inputs: Floats, kernel: Gaussian, most: int, tolerance: float = UNEXPLAINED
) -> tuple[Floats, Indices] | None:
    """Rows F with K = FᵀF and the points that lead them, or None if it takes more than `most`."""
    for rows, pivots, missed in kernel.factors(inputs, most):
        if missed.max() <= tolerance:
            return rows, np.array(pivots)
        # If a quarter of the allowance leaves some point almost untouched, the rest cannot do.
        if 4 * len(rows) > most and missed.max() > 0.5:
            break
    return None


def _solve_factored(
    rows: Floats, targets: Floats, ridge: float, intercept: bool
) -> tuple[Floats, float]:
    """Ridge regression on the factor's rows as features. With an intercept, targets sum to 0."""
    means = rows.mean(axis=1) if intercept else np.zeros(len(rows))
    centred = rows - means[:, None]
    normal = centred @ centred.T + ridge * np.eye(len(rows))
    coefficients = np.linalg.solve(normal, centred @ targets)
    return coefficients, -float(means @ coefficients)


def _solve_whole(
    inputs: Floats, targets: Floats, kernel: Gaussian, ridge: float, intercept: bool
) -> tuple[Floats, Floats, float]:
    """(K + ridge)·α + bias = targets with Σα = 0, after merging points that coincide."""
    centres, places, counts = np.unique(inputs, axis=0, return_inverse=True, return_counts=True)
    means = np.bincount(places, targets) / counts
    gram = kernel(centres, centres)
    gram[np.diag_indices_from(gram)] += ridge / counts
    weights, per_bias = np.linalg.solve(gram, np.column_stack([means, np.ones(len(means))])).T
    bias = float(weights.sum() / per_bias.sum()) if intercept else 0.0
    return centres, weights - bias * per_bias, bias
