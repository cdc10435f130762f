"""Least squares and ridge regression.

    minimise ‖Xw − y‖² + λ‖w‖²

The design X has one row per point and one column per feature, and the intercept is not penalised.
The gradient is zero where w solves the normal equations, (XᵀX + λI)w = Xᵀy. If several w do, the
answer is the shortest, X†y.

Forming XᵀX would lose half the digits, so we solve by QR. Ridge is plain least squares with more
rows: √λ·I under X, and zeros under y. So the textbook's method is

    X = features(inputs)
    X = vstack([X, √λ·I])
    y = concatenate([y, zeros(d)])
    w = solve_by_qr(X, y)

`fit_least_squares` gives that w, with two changes that keep it accurate and quick:

1. Raw powers of the inputs can be nearly parallel. So it solves for other *parameters* of the same
   polynomial, whose columns are far from parallel, and turns those into w at the end.
2. It never holds all of X. A first QR, block by block, *reduces* the n rows to one per feature, in
   a way that changes no squared error. Ridge's rows go under those.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from explorer.maths.features import Monomials
from explorer.maths.numerics.arrays import Floats, ReadOnlyArrays
from explorer.maths.numerics.newton_basis import NewtonPolynomial
from explorer.maths.numerics.overflow import check_ridge, finite, squared_error
from explorer.maths.numerics.parameters import Parametrisation, well_conditioned_parameters
from explorer.maths.numerics.qr import qr_factor
from explorer.maths.numerics.reduction import ReducedPoints, reduce_points


@dataclass(frozen=True, eq=False)
class LeastSquaresFit(ReadOnlyArrays):
    """The best fit to n points with d features."""

    weights: Floats  # w: (d,), in the units of the inputs
    predicted: Floats  # ŷ = Xw: (n,)
    residuals: Floats  # y − ŷ: (n,)
    sse: float  # the sum of squared errors, ‖y − ŷ‖²
    rank: int  # of X
    null_space: Floats  # of X, as orthonormal columns: (d, d − rank)
    polynomial: NewtonPolynomial  # the fitted function, in a form that is accurate to evaluate

    def predict(self, inputs: Floats) -> Floats:
        """The (m,) predictions at inputs of shape (m, width)."""
        return self.polynomial(inputs)

    def predict_grid(self, xs: Floats, ys: Floats) -> Floats:
        """The prediction at every (x, y), with shape (len(ys), len(xs))."""
        return self.polynomial.grid(xs, ys)


def solve_by_qr(design: Floats, targets: Floats) -> Floats:
    """The w that minimises ‖Xw − y‖², if X has independent columns: with X = QR, Rw = Qᵀy."""
    d = design.shape[1]
    # Factorising [X y] gives R and Qᵀy side by side, without forming Q.
    factor = qr_factor(np.column_stack([design, targets]))
    r = factor[:d, :d]
    rotated_targets = factor[:d, d]
    return finite(np.linalg.solve(r, rotated_targets))


@np.errstate(all="ignore")
def fit_least_squares(
    inputs: Floats, targets: Floats, features: Monomials, ridge: float = 0.0
) -> LeastSquaresFit:
    """Minimise ‖Xw − y‖² + ridge·‖w‖², for inputs of shape (n, width) and targets y of (n,)."""
    targets = np.asarray(targets, dtype=float)
    reduced = reduce_points(inputs, targets, features)  # n rows become one per feature
    parametrisation, parameters = _minimise(reduced, ridge)

    polynomial = parametrisation.polynomial(parameters)
    predicted, residuals = polynomial.predictions_and_residuals(inputs, targets)
    return LeastSquaresFit(
        weights=parametrisation.weights(parameters),
        predicted=predicted,
        residuals=residuals,
        sse=float(finite(residuals @ residuals)),
        rank=parametrisation.rank,
        null_space=parametrisation.null_space,
        polynomial=polynomial,
    )


def _minimise(reduced: ReducedPoints, ridge: float) -> tuple[Parametrisation, Floats]:
    """The change of unknowns, and their best values."""
    check_ridge(ridge)
    parametrisation = well_conditioned_parameters(reduced, ridge)
    small_design, small_targets = parametrisation.with_ridge_rows(reduced.targets)
    parameters = solve_by_qr(small_design, small_targets)
    parametrisation.require_accurate(parameters, reduced.target_norm)
    return parametrisation, parameters


@np.errstate(all="ignore")
def errors_by_degree(
    inputs: Floats,
    targets: Floats,
    test_inputs: Floats,
    test_targets: Floats,
    degrees: Iterable[int],
    intercept: bool = True,
    ridge: float = 0.0,
) -> tuple[Floats, Floats]:
    """The training and the test sum of squared errors at each degree, from one factorisation."""
    degrees = [int(degree) for degree in degrees]
    features = Monomials(np.shape(inputs)[1], max(degrees, default=1), intercept)
    reduced = reduce_points(inputs, np.asarray(targets, dtype=float), features)
    training_errors = []
    test_errors = []
    for degree in degrees:
        parametrisation, parameters = _minimise(reduced.up_to(degree), ridge)
        training_errors.append(reduced.squared_error(parametrisation.to_visible @ parameters))
        polynomial = parametrisation.polynomial(parameters)
        test_errors.append(squared_error(polynomial(test_inputs), test_targets))
    return np.array(training_errors), np.array(test_errors)
