"""The numbers of the Regression lab."""

import math
from collections.abc import Iterator
from dataclasses import replace

from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.labs.least_squares import canvas, panels, readouts
from explorer.labs.least_squares.covariance import covariance_readout
from explorer.labs.least_squares.scores import SCORE_KEYS, score_readouts
from explorer.labs.regression.fit import RegressionFit
from explorer.labs.regression.folds import fold_readouts
from explorer.labs.regression.fresh_noise import fresh_noise_readouts, shows_fresh_noise


def regression_readouts(fit: RegressionFit, context: DrawContext) -> Iterator[Readout]:
    yield readout(
        "problem",
        "Problem",
        "regression",
        shown=False,
        help="Regression predicts a number, where classification predicts a class.",
    )
    yield readouts.count_readout(fit.problem)
    yield from _model_readouts(fit, context)
    yield from _error_readouts(fit, context)
    if not fit.problem.predicts_height:
        yield covariance_readout(fit.problem, shown=Layers.COVARIANCE in context)
    if shows_fresh_noise(fit, context):
        yield from fresh_noise_readouts(fit)
    if Layers.FOLD in context:
        yield from fold_readouts(fit)
    yield from readouts.my_readouts(fit, context, show_geometry=False)
    yield canvas.probe_readout(fit, context, shown=Layers.BEST in context)


def _model_readouts(fit: RegressionFit, context: DrawContext) -> Iterator[Readout]:
    """The fitted model's own numbers, and its predictions."""
    lab = fit.lab
    problem = fit.problem
    show_best = Layers.BEST in context
    if lab.model == "polynomial":
        fitted = fit.best_formula.readout(
            "fitted", "Best fit f(x)", "fit", shown=show_best, view=panels.WEIGHTS_TABLE.title
        )
        yield replace(fitted, help=f"The polynomial with the least loss. {fitted.help}".strip())
        yield readout(
            "weights",
            "w*",
            fit.best_user_weights,
            "fit",
            shown=False,
            help="The best weights, on plain powers of the inputs.",
        )
        yield readout(
            "weight_norm",
            readouts.scaled_label(problem, "Length ‖w‖"),
            math.hypot(*problem.best.weights[problem.features.penalised]),
            "fit",
            shown=False,
            help="The length of the weights that ridge charges for: all but the intercept.",
        )
        yield readouts.rank_readout(problem, shown=Panels.EQUATIONS in context)
    elif lab.model == "kernel":
        yield readout(
            "gamma",
            readouts.scaled_label(problem, "γ = 1/2σ²"),
            0.5 / fit.sigma2,
            help="The kernel's width as libraries take it. A larger γ makes narrower bumps.",
        )
    if lab.learns:
        yield readout(
            "ridge",
            "Regularisation λ (auto)" if lab.ridge is None else "Regularisation λ",
            fit.ridge,
            shown=lab.model == "kernel",
            help="How much this fit is penalised for large weights. A kernel takes at least 10⁻¹⁰.",
        )
    yield readout(
        "predicted",
        "Predictions",
        problem.without_rounding(fit.model.predicted),
        "fit",
        shown=show_best and not problem.predicts_height and readouts.has_few_points(problem),
        help="What the best fit predicts at each training point.",
    )


def _error_readouts(fit: RegressionFit, context: DrawContext) -> Iterator[Readout]:
    """Sums over different numbers of points do not compare, so with test points they give way."""
    show_best = Layers.BEST in context
    shows_sums = any(layer in context for layer in (Layers.MINE, Layers.SQUARES, Layers.MISSES))
    shown = show_best and (shows_sums or not len(fit.points.testing))
    tooltip = "The sum of the squared residuals on the training points."
    label = "Training error Σr²" if len(fit.points.testing) else "Squared error Σr²"
    yield readout("sse", label, fit.sse, "residual", shown=shown, help=tooltip)
    if len(fit.points.testing):
        tooltip = "The same sum on the test points, which the fit never saw."
        yield readout("test_sse", "Test error Σr²", fit.test_sse, "test", shown=shown, help=tooltip)
    # The scores give way only where other numbers take their room.
    has_room = Layers.MINE not in context and not (shows_sums and len(fit.points.testing))
    yield from score_readouts(fit, fit.model, SCORE_KEYS if show_best and has_room else ())
