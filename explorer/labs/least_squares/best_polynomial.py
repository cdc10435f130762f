"""The best polynomial as it is printed, without the terms that are only rounding error."""

import numpy as np

from explorer.labs.common.formula import TOLERANCE, Formula, polynomial_formula, round_centre
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.features import Scaling
from explorer.maths.numerics.arrays import Floats

_RESIDUAL_SHARE = 0.01  # a formula's error stays this far below the fit's own
_NEGLIGIBLE_SHARE = 1e-7  # a term is never taken for rounding above this share of y's range


def user_weights(problem: LeastSquaresProblem) -> Floats:
    """The best weights in the user's units."""
    if not _is_set_by_points_alone(problem):
        return problem.display_weights(problem.best.weights)
    basis = problem.best.polynomial.basis
    change_of_basis = basis.terms.unscaling(problem.scaling) @ basis.to_monomials()
    weights = _change_basis(
        problem, change_of_basis, basis.terms.max_magnitudes(problem.user_inputs)
    )
    # The basis always has a constant term.
    return weights if problem.features.intercept else weights[1:]


def formula(problem: LeastSquaresProblem, weights: Floats) -> Formula:
    """The formula of the best fit, given its `user_weights`."""
    basis = problem.best.polynomial.basis
    inputs = problem.user_inputs
    centre = round_centre(inputs)
    centring = Scaling(centre, problem.scaling.spread)
    change_of_basis = basis.about(problem.scaling.apply(centre)).to_monomials()
    feature_sizes = basis.terms.max_magnitudes(centring.apply(inputs))
    centred = _change_basis(problem, change_of_basis, feature_sizes)
    expanded = weights if problem.features.intercept else np.append(0.0, weights)
    return polynomial_formula(basis.terms, centred, centring, inputs, _tolerance(problem), expanded)


def _is_set_by_points_alone(problem: LeastSquaresProblem) -> bool:
    return problem.has_full_rank and not problem.ridge


def _change_basis(problem: LeastSquaresProblem, matrix: Floats, feature_sizes: Floats) -> Floats:
    """The matrix times the fit's Newton coefficients, with zero for each that is only rounding.

    Rounding is plain to see in the Newton basis, whose polynomials all have size 1 on the points.
    In powers of x it can be magnified into large terms that cancel.
    """
    coefficients = problem.best.polynomial.coefficients
    if _is_set_by_points_alone(problem):
        coefficients = problem.without_rounding(coefficients)
    weights = matrix @ coefficients
    error_bounds = problem.rounding_error * np.abs(matrix[:, coefficients != 0]).sum(axis=1)
    within_error = np.abs(weights) <= error_bounds
    negligible_term = max(_NEGLIGIBLE_SHARE * problem.target_range, problem.rounding_error)
    negligible = np.abs(weights) * feature_sizes <= negligible_term
    return np.where(within_error & negligible, 0.0, weights)


def _tolerance(problem: LeastSquaresProblem) -> float:
    """How far the printed formula may stray from the fit."""
    tolerance = TOLERANCE * problem.target_range
    sse = problem.squared_error(problem.best.residuals)
    if sse:
        rms_residual = (sse / len(problem.targets)) ** 0.5
        tolerance = min(tolerance or TOLERANCE * rms_residual, _RESIDUAL_SHARE * rms_residual)
    if not tolerance:  # level targets have no range, so their size stands in for it
        share = TOLERANCE if len(problem.targets) == 1 else _NEGLIGIBLE_SHARE
        tolerance = share * abs(float(problem.targets[0]))
    return max(tolerance, problem.rounding_error)
