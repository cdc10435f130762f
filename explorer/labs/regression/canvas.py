"""What the Regression lab draws among the points."""

from collections.abc import Iterator

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Figure, Mark, segments_between
from explorer.labs.common.crowds import one_per_place, outlines
from explorer.labs.common.names import Layers
from explorer.labs.least_squares import canvas
from explorer.labs.least_squares.covariance import canvas_ellipse
from explorer.labs.least_squares.panels.rn_floor import point_numbers
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.labs.regression import folds, fresh_noise
from explorer.labs.regression.fit import RegressionFit
from explorer.labs.validation.cross_validation import Sweep
from explorer.maths.kernel_regression import KernelRegression
from explorer.maths.least_squares import LeastSquaresFit
from explorer.maths.memoriser import Memoriser


def regression_canvas(fit: RegressionFit, context: DrawContext) -> Figure:
    show_best = Layers.BEST in context
    figure_marks: list[Mark] = []
    if fresh_noise.shows_fresh_noise(fit, context):
        figure_marks += fresh_noise.fresh_noise_marks(fit, context)
    if Layers.FOLD in context:
        figure_marks += folds.fold_marks(fit, context)
    if show_best:
        figure_marks += _best_model_marks(fit, context)
    my_legend = "my line" if fit.problem.predicts_height else "my fit"
    figure_marks += canvas.my_model_and_residuals(fit, fit.model, context, my_legend)
    if show_best and Layers.MISSES in context:
        figure_marks += canvas.held_out_residuals(fit, fit.model)
    if show_best and Layers.PROBE in context:
        figure_marks += canvas.probe_marks(fit.problem, fit.model, context)
    if Layers.SIGMA in context and isinstance(fit.model, KernelRegression):
        figure_marks += fit.kernel_view.sigma_marks(context)
    if Layers.COVARIANCE in context and not fit.problem.predicts_height:
        figure_marks += canvas_ellipse(fit.problem)
    if isinstance(fit.model, LeastSquaresFit):
        figure_marks += point_numbers(fit, context)
    return canvas.canvas_figure(fit.problem, figure_marks, " ".join(_layer_notes(fit, context)))


def _layer_notes(fit: RegressionFit, context: DrawContext) -> Iterator[str]:
    """Why each ticked layer that draws nothing cannot."""
    layers = fit.lab.layers
    if Layers.BEST not in context:
        dependent = [Layers.MISSES, Layers.PROBE]
        if Layers.MINE not in context:
            dependent += [Layers.RESIDUALS, Layers.SQUARES]
        for name in dependent:
            if name in context:
                yield f"“{layers[name].title}” needs “Best fit”."
    elif Layers.MISSES in context and not len(fit.points.testing):
        yield "“Test residuals” needs some points marked as test points."
    if Layers.SUM in context and Layers.MINE not in context:
        yield "“Unsquared errors” needs “My line”."
    if Layers.FRESH_NOISE in context and not fresh_noise.shows_fresh_noise(fit, context):
        yield f"“Bias and variance” takes at most {fresh_noise.MAX_POINTS:,} training points."
    if Layers.FOLD in context and folds.fit_without_fold(fit) is None:
        yield Sweep(fit.lab, fit.points.training).obstacle or "The other folds cannot be fitted."
    is_level = not fit.my_weights[fit.problem.features.penalised].any()
    if Layers.MINE in context and is_level and not fit.problem.predicts_height:
        yield "Your own fit is level, so it has no contours. Change “My weights” to tilt it."


def _best_model_marks(fit: RegressionFit, context: DrawContext) -> Iterator[Mark]:
    if isinstance(fit.model, Memoriser):
        return _lookup_table_marks(fit.problem, fit.model, context)
    return canvas.model_marks(
        fit.problem, fit.model, context, "fit", "best fit", best_predicted=fit.model.predicted
    )


def _lookup_table_marks(
    problem: LeastSquaresProblem, model: Memoriser, context: DrawContext
) -> Iterator[Mark]:
    """A ring on each entry. With one input, each is a spike on a line at zero."""
    entries = problem.training.xy
    if problem.predicts_height:
        entries = np.column_stack([entries[:, 0], model.predicted])
    count = len(entries)
    rings = outlines(entries, context, among=count, role="fit", shape="ring", legend="the table")
    if problem.predicts_height:
        zero_line = np.array([[context.bounds.left, 0], [context.bounds.right, 0]])
        yield Curve(zero_line, "fit", legend="0 off the table", is_fit=True)
        tips = rings.positions[one_per_place(rings.positions)]
        spikes = segments_between(tips * [1, 0], tips)
        yield Curve(spikes, "fit", width=0.4, dashed=True, is_fit=True)
    yield rings
