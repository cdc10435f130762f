"""The numbers that the regression and projection labs both report."""

import math
from collections.abc import Iterator

import numpy as np

from explorer import wording
from explorer.figures import Readout
from explorer.labs.lab import readout, tidy
from explorer.labs.squares.problem import Problem, SquaresFit
from explorer.maths.arrays import Floats
from explorer.view import Look


def rank_message(problem: Problem) -> str:
    count, rank = len(problem.features), problem.best.rank
    if rank == count or problem.ridge:
        return ""
    return (
        f"These points pin down only {rank} of the {count} weights, so many fits are equally "
        "good. This one has the shortest weights."
    )


def rank_readout(problem: Problem, shown: bool) -> Readout:
    rank, count = problem.best.rank, len(problem.features)
    help_ = "How many of the features are independent on these points."
    return readout("rank", "Rank", rank, "ink", shown or rank < count, help_, f"{rank} of {count}")


def count_readout(problem: Problem) -> Readout:
    return readout("n", "Training points", len(problem.targets), shown=False)


def dots_with_features(problem: Problem, residuals: Floats) -> Floats:
    sizes = np.sqrt(np.einsum("nd,nd->d", problem.design, problem.design))
    return tidy(residuals @ problem.design, 100 * sizes * problem.length)


def my_readouts(fit: SquaresFit, look: Look, geometry: bool = False) -> Iterator[Readout]:
    if "mine" not in look:
        return
    problem = fit.problem
    predicted = problem.design @ fit.mine
    residuals = problem.targets - predicted
    yield readout("my_weights", "My w", problem.for_reading(fit.mine), "mine", shown=False)
    yield readout(
        "my_prediction", "My prediction", predicted, "mine", geometry and len(predicted) < 5
    )
    error = problem.squared_error(residuals)
    yield readout("my_sse", "My squared error", error, "mine")
    least = problem.squared_error(problem.targets - problem.unpenalised.predicted)
    ratio = error / least if least else math.inf if error else 1.0
    yield readout(
        "my_ratio", "Mine ÷ the least", ratio, "mine", False, text=wording.number(ratio, 4)
    )
    total = tidy(-residuals.sum(), problem.length)
    help_ = "Σ (f(x) − y). Errors of opposite sign cancel, so it can be small for a bad line."
    yield readout("my_sum", "My plain sum", total, "mine", "sum" in look, help_)
    yield readout("my_r_dot_f", "My r·f", dots_with_features(problem, residuals), "mine", geometry)
    along = tidy(residuals @ predicted, problem.length**2)
    yield readout("my_r_dot_prediction", "My r·prediction", along, "mine", geometry)


def fitted_formula(problem: Problem, weights: Floats) -> str:
    return wording.polynomial(problem.for_reading(weights), problem.features.names, most=3)
