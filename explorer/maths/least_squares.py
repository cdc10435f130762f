"""Polynomial least squares and ridge regression, accurate whatever the units and offsets."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from explorer.maths.features import Monomials
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.newton_basis import NewtonBasis, NewtonPolynomial
from explorer.maths.numerics.overflow import RangeError, finite, squared_error
from explorer.maths.numerics.parameters import Parameters
from explorer.maths.numerics.qr import triangle
from explorer.maths.numerics.resolution import UNRESOLVED, resolve


@dataclass(frozen=True, eq=False)
class LeastSquaresFit:
    """`weights` and `null_space` are in the units of the inputs."""

    weights: Floats
    rank: int
    null_space: Floats
    predicted: Floats
    residuals: Floats
    sse: float
    polynomial: NewtonPolynomial

    def predict(self, inputs: Floats) -> Floats:
        return self.polynomial(inputs)

    def predict_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.polynomial.grid(xs, ys)


@np.errstate(all="ignore")
def fit_least_squares(
    inputs: Floats, targets: Floats, features: Monomials, ridge: float = 0.0
) -> LeastSquaresFit:
    """Minimise squared error + ridge·‖w‖², sparing the intercept. Of several, take the shortest."""
    targets = np.asarray(targets, dtype=float)
    basis, upper = reduce_points(inputs, targets, features)
    parameters, values = _solve(basis, upper, inputs, features.intercept, ridge)
    polynomial = parameters.polynomial(values)
    # Taking the constant from the targets first keeps a small residual's digits beside an offset.
    constant, *others = polynomial.coefficients
    varying = NewtonPolynomial(polynomial.basis, np.array([0.0, *others]))(inputs)
    residuals = (targets - constant) - varying
    return LeastSquaresFit(
        weights=finite(parameters.weights @ values),
        rank=parameters.rank,
        null_space=parameters.null_space,
        predicted=finite(varying + constant),
        residuals=residuals,
        sse=float(finite(residuals @ residuals)),
        polynomial=polynomial,
    )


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
    widest, upper = reduce_points(inputs, targets, features)
    training, test = np.zeros(len(degrees)), np.zeros(len(degrees))
    for place, degree in enumerate(degrees):
        basis = widest.up_to(degree)
        parameters, values = _solve(basis, upper, inputs, intercept, ridge)
        fitted = upper[:, : len(basis.terms)] @ (parameters.on_points @ values)
        training[place] = squared_error(fitted, upper[:, -1])
        polynomial = parameters.polynomial(values)
        test[place] = squared_error(polynomial(test_inputs), test_targets)
    return training, test


def reduce_points(
    inputs: Floats, targets: Floats, features: Monomials
) -> tuple[NewtonBasis, Floats]:
    """A basis for the points, and the triangle of their design in it, with the targets last."""
    columns = features.columns(inputs)
    targets = np.asarray(targets, dtype=float)
    if np.shape(targets) != columns.shape[1:]:
        raise ValueError("There must be one target for each point.")
    basis = NewtonBasis.on(columns, features.degree)
    # An offset that all targets share goes to the constant alone, and so costs the rest no digits.
    level = np.clip(0.0, targets.min(), targets.max()) if len(targets) else 0.0
    upper = triangle(
        len(targets), lambda rows: np.vstack([basis.at(columns[:, rows]), targets[rows] - level])
    )
    upper[0, -1] += level * upper[0, 0]
    if not np.isfinite(upper).all():
        raise RangeError("The points and their targets must be finite numbers.")
    return basis, upper


def _solve(
    basis: NewtonBasis, upper: Floats, inputs: Floats, intercept: bool, ridge: float
) -> tuple[Parameters, Floats]:
    count = len(basis.terms)
    design = upper[:count, :count]
    basis, resolved = resolve(basis, design, basis.terms.columns(inputs), ridge)
    if not resolved:
        raise RangeError(UNRESOLVED)
    parameters = Parameters.of(basis, design, intercept, ridge)
    values, size = parameters.nearest(upper[:count, -1]), math.hypot(*upper[:, -1])
    if not parameters.sound(values, size):
        raise RangeError(UNRESOLVED)
    return parameters, values
