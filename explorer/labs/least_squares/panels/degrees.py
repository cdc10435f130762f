"""Training and test error against the polynomial's degree."""

from typing import Any

import numpy as np

from explorer.core import limits
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Edit, Figure, Labels, Mark
from explorer.core.points import Points
from explorer.core.roles import Role
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.lab import LeastSquaresLab
from explorer.maths.least_squares import errors_by_degree
from explorer.maths.numerics.arrays import Floats, Indices

# The axis runs at least this far. With two inputs, the number of features grows much faster.
_TOP_DEGREE_FOR_CURVES = 10
_TOP_DEGREE_FOR_SURFACES = 6
# A log axis needs somewhere to put a perfect fit. A wild one leaves by the top.
_MIN_ERROR = 1e-4  # as a share of the targets' variance
_MAX_ERROR_RATIO = 1e8  # of the largest error in view to the smallest
_MAX_DRAWN_ERROR = 1e300  # keeps an overflow finite


def errors_against_degree(fit: LinearModelFit, context: DrawContext) -> Figure:
    problem = fit.problem
    degrees = _degrees(fit)
    training_sse, test_sse = fit.memoized("degrees", None, lambda: _squared_errors(fit, degrees))
    variance = problem.targets.var() or 1.0
    min_error = _MIN_ERROR * variance

    def error_curve(mean_errors: Floats, role: Role, legend: str) -> list[Mark]:
        clipped = mean_errors.clip(min_error, _MAX_DRAWN_ERROR)
        positions = np.column_stack([degrees, np.log10(clipped)])
        first_clipped = positions[mean_errors < min_error][:1]
        return [
            Curve(positions, role, legend=legend),
            Dots(positions, role, size=0.7),
            Labels(first_clipped, role, texts=["≈ 0"] * len(first_clipped)),
        ]

    curves = error_curve(training_sse / len(problem.targets), "fit", "training")
    test_count = len(fit.points.testing)
    if test_count:
        curves += error_curve(test_sse / test_count, "test", "test")
    in_view = np.vstack([mark.positions for mark in curves])
    in_view[:, 1] = in_view[:, 1].clip(max=np.log10(_MAX_ERROR_RATIO * min_error))
    bounds = Bounds.around(in_view, margin=0.08)
    chosen_degree = np.array([[fit.lab.degree, bounds.bottom], [fit.lab.degree, bounds.top]])
    return Figure(
        marks=[Curve(chosen_degree, "muted", width=0.5, dashed=True), *curves],
        bounds=bounds,
        labels=("degree", "mean squared error"),
        logs=(False, True),
        note="" if test_count else "Mark some points as test points to see their error too.",
        pick=_pick_degree,
    )


def _degrees(fit: LinearModelFit) -> Indices:
    lowest = 0 if fit.lab.intercept else 1
    top = _TOP_DEGREE_FOR_CURVES if fit.problem.predicts_height else _TOP_DEGREE_FOR_SURFACES
    return np.arange(lowest, max(top, fit.lab.degree) + 1)


def _squared_errors(fit: LinearModelFit, degrees: Indices) -> tuple[Floats, Floats]:
    """Σr² at each degree, on the training points and on the test points."""
    problem = fit.problem
    testing = fit.points.testing
    return errors_by_degree(
        problem.inputs,
        problem.targets,
        problem.inputs_of(testing.xy),
        problem.targets_of(testing),
        degrees,
        intercept=fit.lab.intercept,
        ridge=problem.ridge,
    )


def _pick_degree(lab: LeastSquaresLab[Any], points: Points, position: Floats) -> Edit:
    return {"degree": int(np.clip(round(position[0]), 0, limits.DEGREE))}
