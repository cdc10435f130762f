"""Fit a curve or a surface with a polynomial, with Gaussian kernels, or with a lookup table."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Literal

import numpy as np

from explorer.core import formatting, limits
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Mark, segments_between
from explorer.core.points import Points
from explorer.core.report import ControlHint, Readout, Verdict
from explorer.core.settings import Choice, Number
from explorer.labs.base import Columns, Layer, Panel
from explorer.labs.common.kernel_width import SIGMA2_RANGE, natural_sigma2, sigma2_hint
from explorer.labs.common.marks import evenly_spaced_rows
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.labs.fit import FitContext, require_at_most
from explorer.labs.least_squares import canvas, panels, readouts, script
from explorer.labs.least_squares.fit import LinearModelFit, fit_before_drag, fit_before_gesture
from explorer.labs.least_squares.lab import (
    RIDGE,
    LeastSquaresLab,
    prediction_columns,
    when_one_input,
    when_polynomial,
)
from explorer.labs.least_squares.panels.fit_surface import fit_surface
from explorer.labs.least_squares.panels.rn_floor import point_numbers
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.kernel_regression import KernelRegression, fit_kernel_regression, natural_ridge
from explorer.maths.kernels import Gaussian
from explorer.maths.least_squares import LeastSquaresFit
from explorer.maths.memoriser import Memoriser, memorise
from explorer.maths.numerics.overflow import RangeError

RegressionModel = LeastSquaresFit | KernelRegression | Memoriser

_MAX_TABLE_ENTRIES = 300  # of the memoriser's, to draw; more would hide the points


@dataclass(frozen=True, eq=False, kw_only=True)
class RegressionFit(LinearModelFit):
    lab: "Regression"
    model: RegressionModel
    natural_sigma2: float  # the σ² behind "auto"

    @property
    def sigma2(self) -> float:
        """The σ² that a kernel model uses."""
        return self.lab.sigma2 or self.natural_sigma2

    @property
    def ridge(self) -> float:
        """The λ that was really used."""
        if isinstance(self.model, KernelRegression):
            return float(self.model.ridge)
        return self.problem.ridge

    @property
    def sse(self) -> float:
        """Σr² on the training points."""
        if isinstance(self.model, LeastSquaresFit):  # its own residuals keep more digits
            return self.problem.squared_error(self.model.residuals)
        return self.problem.squared_error(self.problem.targets - self.model.predicted)

    @cached_property
    def test_sse(self) -> float:
        """Σr² on the test points."""
        problem = self.problem
        testing = self.points.testing
        try:
            predicted = self.model.predict(problem.inputs_of(testing.xy))
        except RangeError:  # a test point far away, which is no fault of the fit
            return math.inf
        return problem.squared_error(problem.targets_of(testing) - predicted)


def _when_kernel(lab: "Regression") -> bool:
    return lab.model == "kernel"


def _surface(fit: RegressionFit, context: DrawContext) -> Figure:
    if Layers.BEST not in context or isinstance(fit.model, Memoriser):
        return fit_surface(fit, None, context)
    return fit_surface(fit, fit.model, context)


class Regression(LeastSquaresLab[RegressionFit]):
    name = "regression"
    title = "Regression"
    help = "Fit a line, a curve or a plane by least squares."
    model: Choice[Literal["polynomial", "kernel", "memoriser"]] = Choice(
        "Model",
        "polynomial",
        "A polynomial, a sum of Gaussian bumps, or a lookup table that predicts 0 elsewhere.",
        options={
            "polynomial": "polynomial",
            "kernel": "Gaussian (RBF) kernel",
            "memoriser": "memoriser",
        },
    )
    ridge = RIDGE
    sigma2: Number[float | None] = Number(
        "Width σ²",
        None,
        "The width of each Gaussian bump. Auto follows the spread of the points.",
        when=_when_kernel,
        **SIGMA2_RANGE,
    )
    main_settings = ("model", "target", "degree", "sigma2", "ridge", "intercept", "start")
    layers: ClassVar = {
        Layers.BEST: Layer("Best fit", "The fit with the least squared error.", on=True),
        Layers.RESIDUALS: Layer(
            "Residuals",
            "The vertical gap from each point to the line.",
            on=True,
            when=when_one_input,
        ),
        Layers.SQUARES: Layer(
            "Squares",
            "Each residual squared. The best fit has the least area.",
            when=when_one_input,
        ),
        Layers.MISSES: Layer(
            "Test residuals", "The gap from each test point to the best fit.", when=when_one_input
        ),
        Layers.MINE: Layer(
            "My line", "Drag your own line, and try to beat the best.", when=when_polynomial
        ),
        Layers.SUM: Layer(
            "Unsquared errors",
            "My line's errors added up as they are, so that they can cancel.",
            when=when_polynomial,
        ),
        Layers.PROBE: Layer(
            "Test an input", "Drag the marker anywhere to read the prediction there."
        ),
    }
    panels: ClassVar = {
        Panels.WEIGHTS: panels.WEIGHT_SPACE,
        Panels.BOWL: panels.LOSS_SURFACE,
        Panels.EQUATIONS: panels.NORMAL_EQUATIONS,
        Panels.TERMS: panels.WEIGHTS_TABLE,
        Panels.DEGREES: panels.DEGREES,
        Panels.SURFACE: Panel("The fit in 3-D", _surface),
        Panels.RN: panels.RN_SPACE,
    }
    default_panels = (Panels.WEIGHTS,)

    @property
    def is_polynomial(self) -> bool:
        return self.model == "polynomial"

    @property
    def learns(self) -> bool:
        return self.model != "memoriser"

    def solve(self, points: Points, context: FitContext[RegressionFit]) -> RegressionFit:
        steady = context.steady
        problem = self.build_problem(points, steady, ridge=self.ridge or 0.0)
        auto_sigma2 = 1.0
        message = ""
        model: RegressionModel
        if self.model == "polynomial":
            model = problem.best
            message = readouts.rank_message(problem)
        elif self.model == "kernel":
            require_at_most(limits.DENSE_KERNEL_POINTS, problem.training, "Kernel regression")
            auto_sigma2 = steady.natural_sigma2 if steady else natural_sigma2(problem.inputs)
            model = self._fit_kernel(problem, Gaussian(self.sigma2 or auto_sigma2), steady)
        else:
            model = memorise(problem.inputs, problem.targets)
        return RegressionFit(
            lab=self,
            points=points,
            problem=problem,
            model=model,
            natural_sigma2=auto_sigma2,
            verdict=Verdict(message=message),
            before_drag=fit_before_drag(steady),
            before_gesture=fit_before_gesture(context),
        )

    def _fit_kernel(
        self, problem: LeastSquaresProblem, kernel: Gaussian, steady: RegressionFit | None
    ) -> KernelRegression:
        inputs = problem.inputs
        targets = problem.targets
        if self.ridge is not None:
            ridge = self.ridge
        elif steady:
            ridge = steady.ridge
        else:
            ridge = natural_ridge(inputs, targets, kernel, intercept=self.intercept)
        return fit_kernel_regression(inputs, targets, kernel, ridge, intercept=self.intercept)

    def canvas(self, fit: RegressionFit, context: DrawContext) -> Figure:
        show_best = Layers.BEST in context
        figure_marks: list[Mark] = []
        if show_best:
            figure_marks += _best_model_marks(fit, context)
        figure_marks += canvas.my_model_and_residuals(fit, fit.model, context, "my line")
        if show_best and Layers.MISSES in context:
            figure_marks += canvas.held_out_residuals(fit, fit.model)
        if show_best and Layers.PROBE in context:
            figure_marks += canvas.probe_marks(fit.problem, fit.model, context)
        if isinstance(fit.model, LeastSquaresFit):
            figure_marks += point_numbers(fit, context)
        return canvas.canvas_figure(fit.problem, figure_marks, " ".join(_layer_notes(fit, context)))

    def readouts(self, fit: RegressionFit, context: DrawContext) -> Iterator[Readout]:
        yield readout(
            "problem",
            "Problem",
            "regression",
            shown=Layers.PROBE in context,
            help="Regression predicts a number, where classification predicts a class.",
        )
        yield readouts.count_readout(fit.problem)
        yield from _model_readouts(fit, context)
        yield from _error_readouts(fit, shown=Layers.BEST in context)
        yield from readouts.my_readouts(fit, context, show_geometry=False)
        yield readout(
            "probe",
            "Prediction at the test input",
            canvas.probe_value(fit.problem, fit.model, context),
            "probe",
            shown=Layers.BEST in context and Layers.PROBE in context,
            help="What the best fit predicts at the marker that you drag.",
        )

    def hints(self, fit: RegressionFit, context: DrawContext) -> dict[str, ControlHint]:
        return super().hints(fit, context) | {
            "sigma2": sigma2_hint(fit.natural_sigma2),
            "ridge": ControlHint([fit.ridge]),
        }

    def json_result(self, fit: RegressionFit) -> dict[str, Any]:
        model = fit.model
        result = {"sse": model.sse, "predicted": model.predicted}
        if isinstance(model, LeastSquaresFit):
            return {"weights": fit.problem.to_user @ model.weights, "rank": model.rank, **result}
        return result

    def predictions(self, fit: RegressionFit) -> Columns:
        return prediction_columns(fit, fit.model)

    def script(self, fit: RegressionFit) -> str:
        if self.model == "memoriser":
            return script.memoriser_script(fit.problem)
        if self.model == "kernel":
            return script.kernel_script(fit.problem, fit.sigma2, fit.ridge)
        return script.least_squares_script(fit.problem)

    @property
    def formula(self) -> tuple[str, ...]:
        function = r"{\color{fit} f(x)} = "
        objective = r"\min \sum_i {\color{residual} r_i}^2"
        if self.model == "memoriser":
            return (function + r"y_i \text{ if } x = x_i, \text{ else } 0",)
        if self.model == "kernel":
            bias = "b + " if self.intercept else ""
            bumps = r"\sum_i \alpha_i \, e^{-\|x - x_i\|^2 / 2\sigma^2}"
            return function + bias + bumps, objective + r" + \lambda \alpha^T K \alpha"
        polynomial = function + self._polynomial_latex()
        if self.ridge:
            return polynomial, objective + r" + \lambda \|w\|^2"
        return polynomial, objective, r"w^* = (XX^T)^{\dagger} Xy"

    def _polynomial_latex(self) -> str:
        if self.degree != 1:
            return r"w^T \phi(x)"
        slopes = "w_1 x" if self.target == "height" else "w_1 x_1 + w_2 x_2"
        return f"w_0 + {slopes}" if self.intercept else slopes

    @property
    def summary(self) -> str:
        if self.model == "memoriser":
            return "memoriser"
        ridge = f", λ = {formatting.number(self.ridge, 3)}" if self.ridge else ""
        if self.model == "kernel":
            width = formatting.number(self.sigma2, 3) if self.sigma2 else "auto"
            return f"kernel, σ² = {width}{ridge}"
        intercept = "" if self.intercept else ", no intercept"
        return f"degree {self.degree}{ridge}{intercept}"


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
    is_level = not fit.my_weights[fit.problem.features.penalised].any()
    if Layers.MINE in context and is_level and not fit.problem.predicts_height:
        yield "Your own fit is level, so it has no contours. Change “My weights” to tilt it."


def _best_model_marks(fit: RegressionFit, context: DrawContext) -> Iterator[Mark]:
    if isinstance(fit.model, Memoriser):
        return _lookup_table_marks(fit.problem, fit.model, context)
    return canvas.model_marks(fit.problem, fit.model, context, "fit", "best fit")


def _lookup_table_marks(
    problem: LeastSquaresProblem, model: Memoriser, context: DrawContext
) -> Iterator[Mark]:
    """A ring on each entry. With one input, each is a spike on a line at zero."""
    rows = evenly_spaced_rows(len(problem.targets), _MAX_TABLE_ENTRIES)
    entries = problem.training.xy[rows]
    if problem.predicts_height:
        entries = np.column_stack([entries[:, 0], model.predicted[rows]])
        zero_line = np.array([[context.bounds.left, 0], [context.bounds.right, 0]])
        yield Curve(zero_line, "fit", legend="0 off the table", is_fit=True)
        spikes = segments_between(entries * [1, 0], entries)
        yield Curve(spikes, "fit", width=0.4, dashed=True, is_fit=True)
    yield Dots(entries, "fit", shape="ring", legend="the table")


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


def _error_readouts(fit: RegressionFit, *, shown: bool) -> Iterator[Readout]:
    tooltip = "The sum of the squared residuals on the training points."
    yield readout("sse", "Squared error Σr²", fit.sse, "residual", shown=shown, help=tooltip)
    if len(fit.points.testing):
        tooltip = "The same sum on the test points, which the fit never saw."
        yield readout("test_sse", "Test error Σr²", fit.test_sse, "test", shown=shown, help=tooltip)
