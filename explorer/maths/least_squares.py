"""Least squares and ridge regression.

    minimise ‖Xw − y‖² + λ‖w‖²

The design X has one row per point and one column per feature, and the intercept is not penalised.
The gradient is zero where w solves the normal equations, (XᵀX + λI)w = Xᵀy. If several w do, the
answer is the shortest, X†y.

Forming XᵀX would lose half the digits, so we solve by QR. Ridge is plain least squares with more
rows: √λ·I under X, and zeros under y.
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


@np.errstate(all="ignore")
def fit_least_squares(
    inputs: Floats, targets: Floats, features: Monomials, ridge: float = 0.0
) -> LeastSquaresFit:
    """Minimise ‖Xw − y‖² + ridge·‖w‖², for inputs of shape (n, width) and targets y of (n,)."""
    targets = np.asarray(targets, dtype=float)
    points = reduce_points(inputs, targets, features)
    model, solution = _minimise(points, ridge)

    polynomial = model.polynomial(solution)
    predicted, residuals = polynomial.predictions_and_residuals(inputs, targets)
    return LeastSquaresFit(
        weights=model.weights(solution),
        predicted=predicted,
        residuals=residuals,
        sse=float(finite(residuals @ residuals)),
        rank=model.rank,
        null_space=model.null_space,
        polynomial=polynomial,
    )


def _minimise(points: ReducedPoints, ridge: float) -> tuple[Parametrisation, Floats]:
    """The model's parameters, and their best values.

    Raw powers of the inputs can be nearly parallel. So the unknowns are not w itself, but
    parameters of the same model from which w follows by a linear map.
    """
    check_ridge(ridge)
    model = well_conditioned_parameters(points, ridge)
    design, targets = model.with_ridge_rows(points.targets)
    solution = solve_by_qr(design, targets)
    model.require_accurate(solution, points.target_norm)
    return model, solution


def solve_by_qr(design: Floats, targets: Floats) -> Floats:
    """The w that minimises ‖Xw − y‖², if X has independent columns: with X = QR, Rw = Qᵀy."""
    d = design.shape[1]
    # Factorising [X y] gives R and Qᵀy side by side, without forming Q.
    factor = qr_factor(np.column_stack([design, targets]))
    r = factor[:d, :d]
    rotated_targets = factor[:d, d]
    return finite(np.linalg.solve(r, rotated_targets))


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
    points = reduce_points(inputs, np.asarray(targets, dtype=float), features)
    training_errors = []
    test_errors = []
    for degree in degrees:
        model, solution = _minimise(points.up_to(degree), ridge)
        training_errors.append(points.squared_error(model.to_visible @ solution))
        polynomial = model.polynomial(solution)
        test_errors.append(squared_error(polynomial(test_inputs), test_targets))
    return np.array(training_errors), np.array(test_errors)
