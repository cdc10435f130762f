"""The best polynomial as it is printed, without the terms that are only rounding."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from explorer.labs.common.formula import TOLERANCE, Formula, polynomial_formula, round_centre
from explorer.maths.features import Scaling
from explorer.maths.numerics.arrays import Floats

if TYPE_CHECKING:
    from explorer.labs.least_squares.problem import LeastSquaresProblem

_RESIDUAL_SHARE = 0.01  # a formula's error stays this far below the fit's own
_HARMLESS = 1e-7  # a term is never taken for rounding above this share of the targets' range


def best_weights(problem: LeastSquaresProblem) -> Floats:
    """The best weights in the user's units."""
    if not _is_unique(problem):
        return problem.for_reading(problem.best.weights)
    terms = problem.best.polynomial.basis.terms
    change = terms.unscaling(problem.scaling) @ problem.best.polynomial.basis.to_monomials()
    weights = _converted(problem, change, terms.reach(problem.user_inputs))
    return weights if problem.features.intercept else weights[1:]


def best_formula(problem: LeastSquaresProblem, weights: Floats) -> Formula:
    """The formula of the best fit, whose weights in the user's units are given."""
    basis = problem.best.polynomial.basis
    inputs = problem.user_inputs
    centre = round_centre(inputs)
    change = basis.about(problem.scaling.apply(centre)).to_monomials()
    local = Scaling(centre, problem.scaling.spread)
    centred = _converted(problem, change, basis.terms.reach(local.apply(inputs)))
    expanded = weights if problem.features.intercept else np.append(0.0, weights)
    return polynomial_formula(basis.terms, centred, local, inputs, _tolerance(problem), expanded)


def _is_unique(problem: LeastSquaresProblem) -> bool:
    """Whether the points alone settle every weight."""
    return problem.best.rank == len(problem.features) and not problem.ridge


def _converted(problem: LeastSquaresProblem, change: Floats, reach: Floats) -> Floats:
    """`change` times the fit's Newton coefficients, for features whose sizes are `reach`.

    Rounding is plain to see in that basis, whose polynomials all have size 1 on the points. In
    powers of x it can be magnified into large terms that cancel.
    """
    coefficients = problem.best.polynomial.coefficients
    if _is_unique(problem):
        coefficients = problem.without_rounding(coefficients)
    weights = change @ coefficients
    doubt = problem.rounding * np.abs(change[:, coefficients != 0]).sum(axis=1)
    harmless = np.abs(weights) * reach <= max(_HARMLESS * problem.target_range, problem.rounding)
    return np.where(harmless & (np.abs(weights) <= doubt), 0.0, weights)


def _tolerance(problem: LeastSquaresProblem) -> float:
    tolerance = TOLERANCE * problem.target_range
    residuals = problem.best.residuals
    if error := problem.squared_error(residuals):
        typical = (error / len(residuals)) ** 0.5
        tolerance = min(tolerance or TOLERANCE * typical, _RESIDUAL_SHARE * typical)
    # Level targets have no range, so their size stands in for it.
    return max(tolerance or _HARMLESS * abs(float(problem.targets[0])), problem.rounding)
