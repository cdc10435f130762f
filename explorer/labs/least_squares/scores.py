"""R² and RMSE of a least-squares lab's model, on the training and on the test points."""

import math
from collections.abc import Collection, Iterator

import numpy as np

from explorer.core.points import Points
from explorer.core.report import Readout
from explorer.core.roles import Role
from explorer.labs.common.readouts import UNDEFINED, readout, zero_if_rounding
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.models import Model
from explorer.maths import metrics
from explorer.maths.kernel_regression import KernelRegression
from explorer.maths.least_squares import LeastSquaresFit
from explorer.maths.memoriser import Memoriser
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import RangeError

_LABELS_AND_HELP = {
    "r2": ("R²", "The share of y's variance that the fit explains. Predicting the mean gives 0."),
    "rmse": (
        "Training RMSE",
        "The root mean squared error: the size of a typical residual, in y's units.",
    ),
    "test_r2": ("Test R²", "R² on the test points. Below 0, their own mean would do better."),
    "test_rmse": ("Test RMSE", "The RMSE on the test points, which the fit never saw."),
}
SCORE_KEYS = tuple(_LABELS_AND_HELP)


def scores(fit: LinearModelFit, model: Model) -> dict[str, float]:
    """By the keys that readouts and `fit --json` share."""
    problem = fit.problem
    result = _scores_on(fit, problem.training, _training_residuals(fit, model))
    testing = fit.points.testing
    if len(testing):
        on_test = _scores_on(fit, testing, _residuals(fit, model, testing))
        result |= {f"test_{key}": value for key, value in on_test.items()}
    return result


def score_readouts(fit: LinearModelFit, model: Model, shown: Collection[str]) -> Iterator[Readout]:
    """`shown` holds the keys of those that belong among the key numbers."""
    for key, value in scores(fit, model).items():
        label, meaning = _LABELS_AND_HELP[key]
        role: Role = "test" if key.startswith("test") else "ink"
        if math.isnan(value):
            yield readout(key, label, UNDEFINED, role, shown=False, help=meaning)
        else:
            yield readout(key, label, value, role, shown=key in shown, help=meaning)


def brief_keys(fit: LinearModelFit) -> tuple[str, ...]:
    """Those to show in a lab that has many numbers of its own."""
    if len(fit.points.testing):
        return ("rmse", "test_rmse")
    return () if fit.lab.plays else ("r2",)  # a run shows its loss and its gap already


def _scores_on(fit: LinearModelFit, points: Points, residuals: Floats) -> dict[str, float]:
    if not fit.problem.without_rounding(residuals).any():
        residuals = np.zeros(len(residuals))
    r2 = metrics.r_squared(fit.problem.targets_of(points), residuals)
    return {"r2": float(zero_if_rounding(r2, 1.0)), "rmse": metrics.rmse(residuals)}


def _training_residuals(fit: LinearModelFit, model: Model) -> Floats:
    if isinstance(model, LeastSquaresFit):  # its own residuals keep more digits
        return model.residuals
    if isinstance(model, KernelRegression | Memoriser):
        return fit.problem.targets - model.predicted
    return _residuals(fit, model, fit.problem.training)


def _residuals(fit: LinearModelFit, model: Model, points: Points) -> Floats:
    problem = fit.problem
    try:
        return problem.targets_of(points) - model.predict(problem.inputs_of(points.xy))
    except RangeError:  # a test point far away, which is no fault of the fit
        return np.full(len(points), math.inf)
