"""The covariance Σ of two inputs, as numbers and as an ellipse.

With an intercept, the loss rises from its least by n·ΔwᵀΣΔw. So it rises fastest in the direction
in which the points spread most, and the ellipse lies across the contours.
"""

from collections.abc import Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.figures import Curve, Mark, segments_between
from explorer.core.report import Readout
from explorer.labs.common.readouts import readout, zero_if_rounding
from explorer.labs.least_squares.panels.weight_plane import WeightPlane, unit_circle
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.numerics.arrays import Floats

_CIRCLE = unit_circle(72)
_SHARE_OF_VIEW = 0.35  # how far the ellipse reaches from w*, since only its shape has a meaning
_DIGITS = 4


def covariance(inputs: Floats) -> Floats:
    """XXᵀ/n of the centred (n, 2) inputs."""
    centred = inputs - inputs.mean(axis=0)
    return centred.T @ centred / len(inputs)


def covariance_readout(problem: LeastSquaresProblem, *, shown: bool) -> Readout:
    matrix = covariance(problem.user_inputs)
    spreads = np.sqrt(matrix.diagonal())
    matrix = zero_if_rounding(matrix, np.outer(spreads, spreads))
    rows = ", ".join(formatting.vector(row.tolist(), _DIGITS) for row in matrix)
    tooltip = "XXᵀ/n of the centred inputs, row by row. Its diagonal holds their variances."
    label = "Covariance matrix, row by row"
    return readout(
        "covariance", label, matrix.ravel(), "residual", shown=shown, help=tooltip, text=rows
    )


def canvas_ellipse(problem: LeastSquaresProblem) -> Iterator[Mark]:
    """One standard deviation from the mean, in every direction."""
    inputs = problem.user_inputs
    return _ellipse(inputs.mean(axis=0), _half_axes(inputs))


def shapes_the_contours(problem: LeastSquaresProblem) -> bool:
    features = problem.features
    return features.intercept and features.degree == 1 and problem.has_unique_solution


def weight_space_ellipse(
    problem: LeastSquaresProblem, plane: WeightPlane, bounds: Bounds
) -> Iterator[Mark]:
    """The same shape in fitted units, about the best weights."""
    half_axes = _half_axes(problem.inputs) @ plane.coordinates[:, 1:].T
    reach = (np.hypot.reduce(half_axes, axis=0) / bounds.size).max() or 1.0
    return _ellipse(plane.project(problem.best.weights), half_axes * _SHARE_OF_VIEW / reach)


def _half_axes(inputs: Floats) -> Floats:
    """As rows: each eigenvector of the covariance, as long as the spread along it."""
    variances, directions = np.linalg.eigh(covariance(inputs))
    return np.sqrt(variances.clip(min=0))[:, None] * directions.T


def _ellipse(centre: Floats, half_axes: Floats) -> Iterator[Mark]:
    yield Curve(centre + _CIRCLE @ half_axes, "residual", width=0.8, legend="covariance")
    axes = segments_between(centre - half_axes, centre + half_axes)
    yield Curve(axes, "residual", width=0.4, dashed=True)
