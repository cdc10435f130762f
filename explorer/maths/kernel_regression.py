"""Kernel ridge regression with the Gaussian kernel k.

    model     f(x) = b + Σ αᵢ·k(x, xᵢ)
    minimise  Σ (f(xᵢ) − yᵢ)² + λ·αᵀKα,  where Kᵢⱼ = k(xᵢ, xⱼ)
    solution  (K + λI)α + b = y,  with Σα = 0

The intercept b is not penalised. A wide kernel makes K of low rank, K = FᵀF. The same fit is then
ordinary ridge regression on the few features in F, which is far quicker.
"""

from dataclasses import dataclass

import numpy as np

from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats, Indices, ReadOnlyArrays
from explorer.maths.numerics.cholesky import solve_positive_definite
from explorer.maths.numerics.overflow import check_ridge, squared_error

_MIN_RIDGE = 1e-10  # less would let rounding in K decide the fit
_FIT_TOLERANCE = 1e-13  # how much of K a factor may miss: far less than the least ridge
_ALWAYS_CHEAP_RANK = 50  # a factor this small is worth trying, however few the points

# The automatic λ is one of 10⁻⁶, 3×10⁻⁶, … 300.
_ROUND_RIDGES = np.array([float(f"{digit}e{power}") for power in range(-6, 3) for digit in (1, 3)])
# A few points say little about their noise. The prior on log λ then keeps it near this.
_USUAL_RIDGE = 0.03
_PRIOR_WIDTH = 3.0
_MAX_SPECTRUM_RANK = 300  # eigenvalues cost the cube of this
_SPECTRUM_TOLERANCE = 1e-8  # a factor that misses less of K serves for every λ that is tried
_MIN_MISFIT = 1e-10  # keeps the logarithm of a perfect fit finite


@dataclass(frozen=True, eq=False)
class KernelRegression(ReadOnlyArrays):
    """The function bias + Σ weight·kernel(x, centre)."""

    kernel: Gaussian
    centres: Floats  # some or all of the training inputs
    weights: Floats  # α, one per centre
    bias: float
    predicted: Floats  # at the training points
    sse: float
    ridge: float  # the λ that was used

    def predict(self, inputs: Floats) -> Floats:
        """The (m,) predictions at inputs of shape (m, width)."""
        return self.bias + self.kernel.sum(self.centres, self.weights, np.asarray(inputs, float))

    def predict_grid(self, xs: Floats, ys: Floats) -> Floats:
        """The prediction at every (x, y), with shape (len(ys), len(xs))."""
        return self.bias + self.kernel.grid(self.centres, self.weights, xs, ys)


def fit_kernel_regression(
    inputs: Floats, targets: Floats, kernel: Gaussian, ridge: float, intercept: bool = True
) -> KernelRegression:
    """Minimise squared error + ridge·αᵀKα, for inputs of shape (n, width) and (n,) targets."""
    check_ridge(ridge)
    ridge = max(ridge, _MIN_RIDGE)
    inputs = np.asarray(inputs, dtype=float)
    targets = np.asarray(targets, dtype=float)
    if not len(targets):
        empty = np.zeros(0)
        return KernelRegression(
            kernel, inputs, weights=empty, bias=0.0, predicted=empty, sse=0.0, ridge=ridge
        )
    mean = float(targets.mean()) if intercept else 0.0
    centred = targets - mean

    # Past half the points, building a factor row by row costs more than solving with them all.
    max_rank = max(len(inputs) // 2, _ALWAYS_CHEAP_RANK)
    low_rank = _low_rank_factor(inputs, kernel, max_rank, _FIT_TOLERANCE)
    if low_rank is None:
        centres, weights, bias = _solve_dual(inputs, centred, kernel, ridge, intercept=intercept)
    else:
        factor, pivots = low_rank
        coefficients, bias = _solve_primal(factor, centred, ridge, intercept=intercept)
        centres = inputs[pivots]
        weights = np.linalg.solve(factor[:, pivots], coefficients)

    bias += mean
    predicted = bias + kernel.sum(centres, weights, inputs)
    sse = squared_error(predicted, targets)
    return KernelRegression(kernel, centres, weights, bias, predicted, sse, ridge)


def _solve_dual(
    inputs: Floats, targets: Floats, kernel: Gaussian, ridge: float, *, intercept: bool
) -> tuple[Floats, Floats, float]:
    """The centres, α and b of (K + λI)α + b = y. Points that coincide share one centre."""
    centres, centre_of, counts = np.unique(inputs, axis=0, return_inverse=True, return_counts=True)
    mean_targets = np.bincount(centre_of, weights=targets) / counts

    def block_at(columns: slice) -> Floats:
        block = kernel(centres[columns.start :], centres[columns])
        block[np.diag_indices(block.shape[1])] += ridge / counts[columns]
        return block

    right_sides = np.column_stack([mean_targets, np.ones(len(centres))])
    weights, weights_per_bias = solve_positive_definite(block_at, right_sides).T
    bias = float(weights.sum() / weights_per_bias.sum()) if intercept else 0.0  # makes Σα = 0
    return centres, weights - bias * weights_per_bias, bias


def _solve_primal(
    factor: Floats, targets: Floats, ridge: float, *, intercept: bool
) -> tuple[Floats, float]:
    """The weights and b of ridge regression on the factor's rows. The targets are centred."""
    means = factor.mean(axis=1) if intercept else np.zeros(len(factor))
    centred = factor - means[:, None]
    normal_matrix = centred @ centred.T + ridge * np.eye(len(factor))
    coefficients = np.linalg.solve(normal_matrix, centred @ targets)
    return coefficients, -float(means @ coefficients)


def _low_rank_factor(
    inputs: Floats, kernel: Gaussian, max_rank: int, tolerance: float
) -> tuple[Floats, Indices] | None:
    """F, of shape (rank, n), with K = FᵀF, and its pivot points. None if the rank is too high."""
    for factor, pivots, missed in kernel.factors(inputs, max_rank):
        if missed.max() <= tolerance:
            return factor, np.array(pivots)
        # If a quarter of the rows explain less than half of some point, the rest will not do.
        if len(factor) > max_rank / 4 and missed.max() > 0.5:
            break
    return None


def natural_ridge(
    inputs: Floats, targets: Floats, kernel: Gaussian, intercept: bool = True
) -> float:
    """The round λ that makes the targets most probable, by the marginal likelihood.

    The fit is the mean of a Gaussian process whose noise has λ times the signal's variance.
    """
    factor, targets = _affordable_factor(inputs, targets, kernel)
    if intercept:
        factor = factor - factor.mean(axis=1, keepdims=True)
        targets = targets - targets[0]  # so that equal targets come to exactly 0
        targets = targets - targets.mean()
    if not targets.any():
        return _USUAL_RIDGE
    targets = targets / np.abs(targets).max()

    # For each λ, the misfit is yᵀ(K/λ + I)⁻¹y and the complexity is log det(K/λ + I).
    eigenvalues, eigenvectors = np.linalg.eigh(factor @ factor.T)
    eigenvalues = eigenvalues.clip(min=0)
    ridges = _ROUND_RIDGES[:, None]
    explained = np.square(eigenvectors.T @ (factor @ targets)) / (eigenvalues + ridges)
    misfit = np.maximum(targets @ targets - explained.sum(axis=1), _MIN_MISFIT)
    complexity = np.log1p(eigenvalues / ridges).sum(axis=1)

    degrees_of_freedom = len(targets) - 1 if intercept else len(targets)
    prior = np.square(np.log(_ROUND_RIDGES / _USUAL_RIDGE) / _PRIOR_WIDTH)
    costs = degrees_of_freedom * np.log(misfit) + complexity + prior  # −2·log posterior
    return float(_ROUND_RIDGES[costs.argmin()])


def _affordable_factor(inputs: Floats, targets: Floats, kernel: Gaussian) -> tuple[Floats, Floats]:
    """F with K = FᵀF, and the targets: of all the points, or else of those nearest the middle."""
    if len(inputs) > _MAX_SPECTRUM_RANK:
        low_rank = _low_rank_factor(inputs, kernel, _MAX_SPECTRUM_RANK, _SPECTRUM_TOLERANCE)
        if low_rank is not None:
            factor, _ = low_rank
            return factor, targets
    # A kernel this narrow links only neighbours, so one patch of the points will do.
    distances = np.square(inputs - np.median(inputs, axis=0)).sum(axis=1)
    patch = np.argsort(distances, kind="stable")[:_MAX_SPECTRUM_RANK]
    eigenvalues, eigenvectors = np.linalg.eigh(kernel(inputs[patch], inputs[patch]))
    return (eigenvectors * np.sqrt(eigenvalues.clip(min=0))).T, targets[patch]
