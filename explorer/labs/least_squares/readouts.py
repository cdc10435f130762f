"""The numbers that more than one least-squares lab reports."""

import math
from collections.abc import Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import readout
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.numerics.arrays import EPSILON, Floats

_MAX_LISTED_POINTS = 4  # a longer vector is printed with "…"
_PRODUCT_ROUNDING = 4 * EPSILON  # the relative error allowed for each term of a dot product


def has_few_points(problem: LeastSquaresProblem) -> bool:
    """Whether a vector with one entry per point can be shown whole."""
    return len(problem.targets) <= _MAX_LISTED_POINTS


def scaled_label(problem: LeastSquaresProblem, label: str) -> str:
    """The label of a number that is in fitted units."""
    return f"{label}, scaled" if problem.scaled else label


def rank_message(problem: LeastSquaresProblem) -> str:
    if problem.has_unique_solution:
        return ""
    units = " in scaled units" if problem.scaled else ""
    return (
        f"These points pin down only {problem.best.rank} of the {len(problem.features)} weights, "
        f"so many fits are equally good. This one has the shortest weights{units}."
    )


def rank_readout(problem: LeastSquaresProblem, *, shown: bool) -> Readout:
    """A rank that falls short is always shown."""
    return readout(
        "rank",
        "Rank",
        problem.best.rank,
        shown=shown or not problem.has_full_rank,
        help="How many of the features are independent on these points.",
        text=f"{problem.best.rank} of {len(problem.features)}",
    )


def count_readout(problem: LeastSquaresProblem) -> Readout:
    return readout(
        "n",
        "Training points",
        len(problem.targets),
        shown=False,
        help="How many points the fit learns from.",
    )


def dot_products(problem: LeastSquaresProblem, residuals: Floats, columns: Floats) -> Floats:
    """The (n,) residuals times each of the (n, k) columns, or zero where that is only rounding."""
    products = residuals @ columns
    residual_errors = problem.rounding_error + _PRODUCT_ROUNDING * np.abs(residuals)
    error_bounds = residual_errors @ np.abs(columns)
    return np.where(np.isfinite(products) & (np.abs(products) <= error_bounds), 0.0, products)


def my_readouts(
    fit: LinearModelFit, context: DrawContext, *, show_geometry: bool
) -> Iterator[Readout]:
    """How the user's own weights do. The geometry is their prediction and its dot products."""
    if Layers.MINE not in context:
        return
    problem = fit.problem
    predicted = problem.design @ fit.my_weights
    residuals = problem.targets - predicted
    weights = problem.display_weights(fit.my_weights)
    yield readout(
        "my_weights", "My w", weights, "mine", shown=False, help="The weights that you chose."
    )
    show_prediction = show_geometry and has_few_points(problem)
    yield readout(
        "my_prediction",
        "My prediction",
        predicted,
        "mine",
        shown=show_prediction,
        help="What your weights predict at each training point.",
    )

    sse = problem.squared_error(residuals)
    yield readout(
        "my_sse",
        "My squared error",
        sse,
        "mine",
        help="The sum of your line's squared residuals on the training points.",
    )
    ratio = _ratio_to_least(problem, sse)
    text = formatting.number(ratio, 4)
    yield readout(
        "my_ratio",
        "Mine ÷ the least",
        ratio,
        "mine",
        shown=False,
        text=text,
        help="Your squared error over the least possible. 1 cannot be beaten.",
    )
    yield readout(
        "my_sum",
        "My errors, unsquared",
        dot_products(problem, -residuals, np.ones((len(residuals), 1)))[0],
        "mine",
        shown=Layers.SUM in context,
        help="Σ (f(x) − y). Errors of opposite sign cancel, so it can be small for a bad line.",
    )
    yield from _my_dot_products(problem, predicted, shown=show_geometry)


def _my_dot_products(
    problem: LeastSquaresProblem, predicted: Floats, *, shown: bool
) -> Iterator[Readout]:
    residuals = problem.targets - predicted
    with_features = dot_products(problem, residuals, problem.design)
    yield readout(
        "my_r_dot_f",
        "My r·f",
        with_features,
        "mine",
        shown=shown,
        help="Your residual's dot product with each feature. All are 0 at the least squared error.",
    )
    with_prediction = dot_products(problem, residuals, predicted[:, None])[0]
    yield readout(
        "my_r_dot_prediction",
        "My r·prediction",
        with_prediction,
        "mine",
        shown=shown,
        help="Your residual's dot product with your prediction. 0 means a right angle.",
    )


def _ratio_to_least(problem: LeastSquaresProblem, sse: float) -> float:
    least_sse = problem.squared_error(problem.unpenalised.residuals)
    if least_sse:
        return sse / least_sse
    return math.inf if sse else 1.0
