"""Gaussian kernel ridge regression, with an intercept that is not penalised."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.arrays import Floats, Indices
from explorer.maths.kernels import Gaussian
from explorer.maths.overflow import squared_error

# Less ridge than this would let rounding in the kernel matrix decide the fit.
LEAST_RIDGE = 1e-10
UNEXPLAINED = 1e-13


@dataclass(frozen=True, eq=False)
class KernelRegression:
    """The function bias + Σ weight·kernel(x, centre)."""

    kernel: Gaussian
    centres: Floats
    weights: Floats
    bias: float
    predicted: Floats
    sse: float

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
    if not len(targets):
        return KernelRegression(kernel, inputs, targets, 0.0, targets, 0.0)
    ridge = max(ridge, LEAST_RIDGE)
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
    return KernelRegression(kernel, centres, weights, bias, predicted, sse)


def _low_rank(inputs: Floats, kernel: Gaussian, most: int) -> tuple[Floats, Indices] | None:
    """Rows F with K = FᵀF and the points that lead them, or None if it takes more than `most`."""
    for rows, pivots, missed in kernel.factors(inputs, most):
        if missed.max() <= UNEXPLAINED:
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
