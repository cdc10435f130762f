"""The numbers that the regression and projection labs both report."""

import math
from collections.abc import Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import readout
from explorer.labs.least_squares.problem import LeastSquaresProblem, LinearModelFit
from explorer.maths.numerics.arrays import EPSILON, Floats


def rank_message(problem: LeastSquaresProblem) -> str:
    count, rank = len(problem.features), problem.best.rank
    if rank == count or problem.ridge:
        return ""
    units = " in scaled units" if problem.scaled else ""
    return (
        f"These points pin down only {rank} of the {count} weights, so many fits are equally "
        f"good. This one has the shortest weights{units}."
    )


def rank_readout(problem: LeastSquaresProblem, shown: bool) -> Readout:
    rank, count = problem.best.rank, len(problem.features)
    help_ = "How many of the features are independent on these points."
    return readout(
        "rank",
        "Rank",
        rank,
        "ink",
        shown=shown or rank < count,
        help=help_,
        text=f"{rank} of {count}",
    )


def count_readout(problem: LeastSquaresProblem) -> Readout:
    return readout("n", "Training points", len(problem.targets), shown=False)


def dots_with_features(problem: LeastSquaresProblem, residuals: Floats) -> Floats:
    return _dots(problem, residuals, problem.design)


def _dots(problem: LeastSquaresProblem, residuals: Floats, columns: Floats) -> Floats:
    """The residuals' dot product with each column, or zero where it is only their rounding."""
    dots = residuals @ columns
    doubt = (problem.rounding + 4 * EPSILON * np.abs(residuals)) @ np.abs(columns)
    return np.where(np.isfinite(dots) & (np.abs(dots) <= doubt), 0.0, dots)


def my_readouts(
    fit: LinearModelFit, context: DrawContext, geometry: bool = False
) -> Iterator[Readout]:
    if Layers.MINE not in context:
        return
    problem = fit.problem
    predicted = problem.design @ fit.mine
    residuals = problem.targets - predicted
    yield readout("my_weights", "My w", problem.for_reading(fit.mine), "mine", shown=False)
    yield readout(
        "my_prediction", "My prediction", predicted, "mine", shown=geometry and len(predicted) < 5
    )
    error = problem.squared_error(residuals)
    yield readout("my_sse", "My squared error", error, "mine")
    least = problem.squared_error(problem.unpenalised.residuals)
    ratio = error / least if least else math.inf if error else 1.0
    yield readout(
        "my_ratio", "Mine ÷ the least", ratio, "mine", shown=False, text=formatting.number(ratio, 4)
    )
    total = _dots(problem, -residuals, np.ones((len(residuals), 1)))[0]
    help_ = "Σ (f(x) − y). Errors of opposite sign cancel, so it can be small for a bad line."
    yield readout("my_sum", "My plain sum", total, "mine", shown=Layers.SUM in context, help=help_)
    yield readout(
        "my_r_dot_f", "My r·f", dots_with_features(problem, residuals), "mine", shown=geometry
    )
    along = _dots(problem, residuals, predicted[:, None])[0]
    yield readout("my_r_dot_prediction", "My r·prediction", along, "mine", shown=geometry)
